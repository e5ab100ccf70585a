# shellcheck shell=bash
# The files of a release: ./dev release.

declare -A archive_names=([portable]=linux-x86_64 [arm64]=linux-arm64 [windows]=windows-x86_64)

# build_archive PLATFORM NAME makes NAME.tar.gz or NAME.zip, with the command, the C API and the manual in a folder NAME.
build_archive() {
  local folder=build-$1 component
  local root=$PWD/$folder/archive/$2
  configure_for "$1"
  compile "$folder" urtext_cli urtext_shared
  rm -rf "$folder/archive"
  for component in programs shared c_api licences; do
    cmake --install "$folder" --strip --prefix "$root" --component $component >/dev/null
  done
  if [[ $1 == windows ]]; then
    (cd "$folder/archive" && zip --quiet --recurse-paths "$OLDPWD/build/release/$2.zip" "$2")
  else
    tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file "build/release/$2.tar.gz" -C "$folder/archive" "$2"
  fi
}

release() {
  install_packages zip
  rm -rf build/release
  package >&2
  mkdir build/release
  cp build/packages/*.deb build/release
  local platform version
  version=$(build/urtext --version)
  for platform in "${!archive_names[@]}"; do
    build_archive "$platform" "urtext-${version##* }-${archive_names[$platform]}"
    build_wheel "$platform" build/release
    python3 bindings/blender/pack.py build/release/*"${wheel_tags[$platform]}.whl" build/release
  done
  build_npm_package
  build_page
  cp build/web/urtext-*.tgz build/release
  mv build/web/page "build/web/urtext-${version##* }-web"
  (cd build/web && zip --quiet --recurse-paths "../release/urtext-${version##* }-web.zip" urtext-*-web)
  local sums
  sums=$(cd build/release && sha256sum -- *)
  tee build/release/SHA256SUMS <<<"$sums"
}
