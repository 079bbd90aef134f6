#!/bin/sh
# Unpacks the Linux builds of make dist away from the checkout, and runs each.
set -eu
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

(cd "$dist" && sha256sum --check --quiet SHA256SUMS)
CGO_ENABLED=0 go build -o "$work/cpu-only" ./cmd/lifegl
cd "$work"
mkdir desktop server
arch=$(go env GOHOSTARCH)
tar -C desktop --strip-components 1 -xzf "$dist"/lifegl-*-linux-"$arch".tar.gz
tar -C server --strip-components 1 -xzf "$dist"/lifegl-*-linux-"$arch"-server.tar.gz
dpkg-deb --extract "$dist"/lifegl_*.deb deb
unset DISPLAY

set -x
for lifegl in desktop/lifegl server/lifegl deb/usr/bin/lifegl; do
	$lifegl run acorn -g 5206 --engine gpu --json | grep '"population":633,'
done
./cpu-only run acorn -g 5206 --json | grep '"population":633,'
server/lifegl render glider --engine gpu -o glider.gif
test -s server/THIRD-PARTY-LICENSES
test -s deb/usr/share/icons/hicolor/256x256/apps/lifegl.png
if readelf -d server/lifegl | grep -E 'libX|libGL\.|libGLX'; then
	echo "The server build must need only EGL." >&2
	exit 1
fi
