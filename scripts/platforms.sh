# shellcheck shell=bash
# The builds for other systems, and for older Linux: ./dev cross.

# The prefix is Urtext's own, and Wine installs nothing into it. With its debugger, a crash would hang or end with status 0.
use_wine() {
  export WINEPREFIX=$urtext_cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
}

# configure_for PLATFORM sets up build-PLATFORM, in which every library is built from source.
configure_for() {
  local -n packages=$1_packages
  install_packages "${source_build_packages[@]}" "${packages[@]}"
  gather_sources
  # The wheel is made in the same folder, and leaves its settings there.
  local options=(--toolchain "$PWD/cmake/toolchains/$1.cmake" -U 'SKBUILD*' -DCMAKE_INSTALL_LIBDIR=lib)
  case $1 in
    portable)
      install_tools portable
      # It would have every program look for libraries in the compiler's folder.
      rm -f "$URTEXT_TOOLS"/portable/lib/gcc/*/*/specs
      options+=(-DURTEXT_TESTS=OFF)
      ;;
    wasm) options+=(-DURTEXT_{PROGRAMS,SHARED}"=OFF" -DURTEXT_{TESTS,INSTALL}"=ON" -DCMAKE_INSTALL_DOCDIR=.) ;;
    arm64) options+=(-DURTEXT_TESTS=ON) ;;
    windows) options+=(-DURTEXT_TESTS=ON -DCMAKE_INSTALL_{BIN,DOC}DIR=.) ;;
  esac
  configure_only "build-$1" "${options[@]}"
}

# with_display COMMAND... runs it where Wine can draw. Wine's server is kept up, which saves a second for each test.
with_display() {
  # shellcheck disable=SC2016
  xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' bash -c \
    'mkdir -p "$WINEPREFIX"; wineserver --persistent=30; wineboot &>/dev/null; "$@"; status=$?; wineserver --kill; exit $status' - "$@"
}

# ./dev lint cannot parse what includes windows.h.
lint_windows() {
  local folder options=(-std=c++20 --target=x86_64-w64-mingw32 -Iinclude -Isrc -Itests)
  for folder in /usr/lib/gcc/x86_64-w64-mingw32/*-posix/include/c++{,/x86_64-w64-mingw32} /usr/x86_64-w64-mingw32/include \
    {"$URTEXT_SOURCES"/*,build-windows/libraries/*/{source,made}}/include; do
    options+=(-isystem "$folder")
  done
  tidy src/platform/windows/*.cpp src/draw/gl/wgl/*.cpp tests/support/windows/*.cpp -- -- "${options[@]}"
}

cross() {
  [[ ${1:-} == @(windows|arm64) && ${2:-} == ?(--full) ]] || { usage >&2 && exit 2; }
  local folder=build-$1 targets=(urtext_cli test_capi test_known test_portable) pattern='^(capi|known|portable)\.' run=()
  if [[ -n ${2:-} ]]; then targets=(all) pattern=.; fi
  if [[ $1 == windows ]]; then use_wine && run=(with_display); fi
  configure_for "$1"
  unpack_packages "${game_packages[@]}"
  compile "$folder" "${targets[@]}"
  if [[ $1 == windows ]]; then lint_windows; fi
  "${run[@]}" ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 1800 -R "$pattern"
}
