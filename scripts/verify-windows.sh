#!/bin/sh
# Checks the Windows build, shaders included, under Wine. It needs an X server,
# which make verify-windows provides.
set -eu
if [ "$(uname -m)" != x86_64 ]; then
	echo "Wine runs the Windows build only on an amd64 host." >&2
	exit 1
fi
work=$(mktemp -d)
# Without the overrides, a new prefix offers to download Mono and Gecko, and edits the desktop's menus.
export WINEPREFIX="$work/prefix" WINEARCH=win64 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
mkdir "$WINEPREFIX"
# Wine keeps its server's socket in a temporary folder, and leaves it there.
export TMPDIR="$work"
finish() {
	wineserver --kill || true # it fails if this prefix has no server
	wineserver --wait
	rm -rf "$work"
}
trap finish EXIT
trap 'exit 1' HUP INT TERM

cc=x86_64-w64-mingw32-gcc
GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$cc go build -trimpath -ldflags -extldflags=-static -o "$work/" ./cmd/lifegl
wine wineboot --init
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$library" ] || $cc -shared -o "$library" scripts/wine/bcryptprimitives.c -ladvapi32

status=0
wine "$work/lifegl.exe" verify --json >"$work/report" || status=$?
cat "$work/report"
if ! grep -q '"engine":"gpu"' "$work/report" || grep -q '"skipped":' "$work/report"; then
	echo "The gpu engine was not checked." >&2
	exit 1
fi
exit $status
