#!/bin/sh
# Checks the format, the types and the style of all Go code, and validates the shaders.
set -eu
golangci_lint=$1

unformatted=$(gofmt -l .)
if [ -n "$unformatted" ]; then
	printf 'These need gofmt:\n%s\n' "$unformatted" >&2
	exit 1
fi

set -x
go mod tidy -diff
go build ./...
go vet ./...
go vet -tags egl,nowindow ./...
go vet -tags drivers ./gpu
CGO_ENABLED=0 go vet ./...
for platform in linux/arm64 darwin/arm64 windows/amd64; do
	CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} go vet ./...
done
"$golangci_lint" run
for shader in shaders/*.comp shaders/*.vert shaders/*.frag; do
	glslangValidator -l "$shader"
done
glslangValidator -l -DHEXAGONAL shaders/world.frag
