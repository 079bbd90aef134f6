#!/bin/sh
# What make run does: the window or, with no display, a run on the shaders and a picture.
set -eu
lifegl=$1

if [ "$(uname)" != Linux ] || [ -n "${DISPLAY:-}" ]; then
	exec "$lifegl"
fi
echo "There is no display, so the Gosper glider gun runs for 300 generations on the shaders:"
"$lifegl" run gosper-gun -g 300 --engine gpu
"$lifegl" render gosper-gun -g 300 --engine gpu -o "$PWD/lifegl.png"
