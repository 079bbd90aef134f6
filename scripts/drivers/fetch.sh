#!/bin/sh
# Unpacks Mesa's hardware drivers from Debian 12's backports into a private folder, with the
# shims that stand in for their cards. The system's own Mesa is left alone.
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
[ ! -e "$folder/complete" ] || exit 0
cd "$folder"

suite=bookworm-backports
# shellcheck disable=SC2016 # apt expands the field
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | head -n 1)
if [ -z "$mirror" ]; then
	echo "The drivers come from $suite, and apt has no source of Debian 12 here." >&2
	exit 1
fi
mkdir -p lists/partial cache/archives/partial
for kind in deb deb-src; do
	echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
done >sources.list

private_apt() {
	apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=- \
		-o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt download -t $suite mesa-drm-shim libegl-mesa0 mesa-libgallium libgbm1 meson \
	libdrm-dev libdrm2 libdrm-amdgpu1 libdrm-intel1 libdrm-nouveau2
for package in *.deb; do
	dpkg -x "$package" root
done
ln -sfn "root/usr/lib/$(gcc -print-multiarch)" lib

# Intel's shim is in no package, so it is built from the same release's source.
private_apt source --tar-only --download-only -t $suite mesa
mkdir -p source
tar -xf mesa_*.orig.tar.xz -C source --strip-components 1
sed -i "s|=/usr|=$folder/root/usr|" lib/pkgconfig/libdrm*.pc
export PATH="/usr/bin:$PATH" PYTHONPATH="$folder/root/usr/lib/python3/dist-packages"
export PKG_CONFIG_PATH="$folder/lib/pkgconfig"
root/usr/bin/meson setup build source --buildtype plain --wrap-mode nodownload -Dtools=drm-shim,intel \
	-Dgallium-drivers= -Dvulkan-drivers= -Dplatforms= -Dglx=disabled -Dllvm=disabled -Dopengl=false >build.log
ninja -C build src/intel/tools/libintel_noop_drm_shim.so >>build.log
cp build/src/intel/tools/libintel_noop_drm_shim.so lib/

rm -rf source build lists cache ./*.deb mesa_*
touch complete
