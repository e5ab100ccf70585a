# shellcheck shell=bash disable=SC2034
# What ./dev needs from Debian 12, and how it gets it.

build_packages=(
  g++ cmake ninja-build pkg-config
  libasmjit-dev libcli11-dev libdeflate-dev libexpected-dev libfmt-dev libhwy-dev liblz4-dev libmd-dev libspng-dev
  libfast-float-dev libjpeg-dev liblua5.2-dev libstb-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev zlib1g-dev
  libegl-dev libegl-mesa0 libepoxy-dev libgl1-mesa-dri libglm-dev libopengl0 libsdl2-dev
  libassimp-dev libgmock-dev libmojoshader-dev libgtest-dev libmspack-dev libtinyexr-dev
)
test_packages=(bsdutils locales mono-mcs strace util-linux)
client_packages=(ioquake3 libgl1 xauth xvfb)
dhewm3_packages=(libcurl3-gnutls libopenal1 libsdl2-2.0-0 util-linux)
fuzz_packages=(clang-19 libclang-rt-19-dev)
coverage_packages=("${fuzz_packages[@]}" llvm-19)
packaging_packages=(dpkg-dev file make)
source_build_packages=(cmake ninja-build nasm python3 bzip2 xz-utils)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64 libgl1 libgl1-mesa-dri xauth xvfb)
arm64_packages=(g++-aarch64-linux-gnu qemu-user)
wasm_packages=()
browser_packages=(chromium fonts-dejavu-core)
portable_packages=(binutils)
blender_packages=(blender python3-numpy)
external_packages=(ffmpeg "${blender_packages[@]}")
lint_packages=(clang-format-19 lua-check shellcheck)

# These are unpacked and never installed: openarena-server would start a service that listens on the network.
game_packages=(
  openarena-data openarena-081-maps openarena-081-misc openarena-081-players openarena-081-players-mature
  openarena-081-textures openarena-085-data openarena-088-data openarena-oacmp1 openarena-server openarena
  ioquake3-server assimp-testmodels
)
demo_packages=(openarena-data openarena-081-textures openarena-081-misc openarena-085-data openarena-088-data openarena-server)

urtext_cache=${XDG_CACHE_HOME:-$HOME/.cache}/urtext
export URTEXT_PACKAGES=${URTEXT_PACKAGES:-$urtext_cache/debian}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

on_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

install_packages() {
  if ! on_debian; then
    echo "This is not Debian. Going on, in the hope that you have the like of: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

download_package() {
  (cd "$1" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$2" >&2)
}

# A package counts as unpacked only once its stamp exists, so an interrupted run is simply done again.
unpack_packages() {
  local package stamps=$URTEXT_PACKAGES/.unpacked download=$URTEXT_PACKAGES/.download-$$
  for package; do
    [[ ! -e $stamps/$package ]] || continue
    if ! on_debian; then
      echo "This is not Debian. Going on, in the hope that $package is unpacked in $URTEXT_PACKAGES" >&2
      continue
    fi
    echo "Unpacking $package into $URTEXT_PACKAGES" >&2
    mkdir -p "$stamps" "$download"
    if ! download_package "$download" "$package" 2>/dev/null; then
      as_root apt-get update -qq >&2
      download_package "$download" "$package"
    fi
    # The community's map pack is kept apart, so that baseoa stays the game as it was released.
    local target=$URTEXT_PACKAGES
    [[ $package != openarena-oacmp1 ]] || target+=/oacmp1
    dpkg-deb -x "$download/$package"_*.deb "$target"
    rm -r "$download"
    touch "$stamps/$package"
  done
}

# unpack_contrib PACKAGE takes it from the contrib part of the Debian that apt is set up for. The lists go into a folder of their
# own, so the system's sources stay as they are.
unpack_contrib() {
  local stamp=$URTEXT_PACKAGES/.unpacked/$1 work=$URTEXT_PACKAGES/.contrib
  [[ ! -e $stamp ]] || return 0
  on_debian || return 1
  local options=(-qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=- -o Dir::State::lists="$work/lists"
    -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
  rm -rf "$work"
  mkdir -p "$work/lists/partial" "${stamp%/*}"
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format 'deb $(REPO_URI) $(RELEASE) contrib' 'Release: bookworm' 'Component: main' |
    sort -u >"$work/sources.list"
  (cd "$work" && apt-get "${options[@]}" update && apt-get "${options[@]}" download "$1") >&2 &&
    dpkg-deb -x "$work/$1"_*.deb "$URTEXT_PACKAGES" && touch "$stamp" && rm -r "$work"
}

# Programs that the tests and benchmarks compare with, and that exist only as packages for Node: Khronos's glTF validator,
# and a second reader of XNB files.
install_node_peers() {
  local modules=$URTEXT_PACKAGES/npm/node_modules
  [[ ! -e $modules/gltf-validator/package.json || ! -e $modules/xnb/package.json ]] || return 0
  command -v npm >/dev/null || install_packages nodejs npm
  npm install --prefix "$URTEXT_PACKAGES/npm" --no-audit --no-fund --ignore-scripts gltf-validator@2.0.0-dev.3.10 xnb@1.2.0 >&2
}
