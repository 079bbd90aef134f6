#!/bin/sh
# Runs a command on a hardware driver, for a card that a shim stands in for. The driver compiles
# and allocates, but executes nothing.
#
#   on.sh FOLDER CARD COMMAND...
set -eu
folder=$(cd "$1" && pwd) card=$2
shift 2
case $card in
navi21 | navi31 | renoir) shim=amdgpu && export AMDGPU_GPU_ID="$card" ;;
tu102) shim=nouveau && export NOUVEAU_CHIPSET=162 NOUVEAU_USE_ZINK=0 ;;
tgl) shim=intel && export INTEL_STUB_GPU_PLATFORM="$card" ;;
*) echo "on.sh: there is no card called $card" >&2 && exit 2 ;;
esac
export __EGL_VENDOR_LIBRARY_DIRS="$folder/root/usr/share/glvnd/egl_vendor.d" MESA_SHADER_CACHE_DISABLE=true
# With its own thread, a driver does not pass on what its compiler says.
export GALLIUM_THREAD=0
LD_LIBRARY_PATH="$folder/lib" LD_PRELOAD="$folder/lib/lib${shim}_noop_drm_shim.so" exec "$@"
