# shellcheck shell=bash
# On Debian 12, the sources that cmake/sources.txt pins are taken from Debian's mirror, so that ./dev needs no other
# server. Elsewhere CMake downloads them.

export URTEXT_SOURCES=${URTEXT_SOURCES:-$urtext_cache/sources}

declare -A source_packages=(
  [asmjit]=asmjit [cli11]=cli11 [deflate]=libdeflate [epoxy]=libepoxy [fast_float]=fast-float [fmt]=fmtlib [glm]=glm
  [gtest]=googletest [highway]=highway [jpeg]=libjpeg-turbo [json]=nlohmann-json3 [lz4]=lz4 [md]=libmd [sdl]=libsdl2
  [lua]=lua5.2 [spng]=libspng [xxhash]=xxhash [zlib]=zlib
)
# Not every mirror has the sources of these. They are only headers: the package, and their folder in the source.
declare -A header_packages=([expected]='libexpected-dev include' [stb]='libstb-dev .' [utfcpp]='libutfcpp-dev source')

# apt with the system's mirror as its only source of sources, and with lists of its own.
apt_sources() {
  local state=$URTEXT_SOURCES/.apt
  local options=(-qq -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/parts"
    -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -e $state/updated ]]; then
    mkdir -p "$state/parts" "$state/lists/partial"
    as_root apt-get update -qq >&2
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) bookworm main' 'Origin: Debian' 'Codename: bookworm' |
      head -n 1 >"$state/sources.list"
    apt-get "${options[@]}" update >&2
    touch "$state/updated"
  fi
  apt-get "${options[@]}" "$@" >&2
}

# An archive that is the pinned one stays an archive, whose hash CMake checks. One that Debian has repacked is unpacked.
gather_source() {
  local name=$1 licence=$2 hash=$3 work=$URTEXT_SOURCES/.download-$$ archive package folder headers
  mkdir -p "$work/tree"
  if [[ -v header_packages[$name] ]]; then
    read -r package folder <<<"${header_packages[$name]}"
    download_package "$work" "$package"
    dpkg-deb -x "$work"/*.deb "$work/root"
    # Debian gives some a folder of their name, which their source lacks.
    headers=$work/root/usr/include
    [[ ! -d $headers/$name ]] || headers+=/$name
    cp -RLT "$headers" "$work/tree/$folder"
    cp "$work/root/usr/share/doc/$package/copyright" "$work/tree/$licence"
    mv "$work/tree" "$URTEXT_SOURCES/$name"
  else
    (cd "$work" && apt_sources source --download-only --tar-only "${source_packages[$name]}")
    archive=$(echo "$work"/*.orig.tar.@(gz|xz|bz2))
    if [[ $(sha256sum <"$archive") == "$hash"* ]]; then
      mv "$archive" "$URTEXT_SOURCES/$name.tar.${archive##*.}"
    else
      tar -xf "$archive" -C "$work/tree" --strip-components=1
      mv "$work/tree" "$URTEXT_SOURCES/$name"
    fi
  fi
  rm -r "$work"
}

on_debian_12() {
  on_debian && grep -qs '^12\.' /etc/debian_version
}

# gather_sources [NAME]
gather_sources() {
  on_debian_12 || return 0
  local name licence hash
  while read -r name licence hash _; do
    compgen -G "$URTEXT_SOURCES/$name?(.tar.*)" >/dev/null || gather_source "$name" "$licence" "$hash" </dev/null
  done < <(grep "^${1:-[^#]}" cmake/sources.txt)
}
