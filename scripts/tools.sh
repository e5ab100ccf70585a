# shellcheck shell=bash
# The programs that Debian 12 lacks or has too old, from conda-forge. None is put on the PATH, where a compiler would
# find its linker.

export URTEXT_TOOLS=${URTEXT_TOOLS:-$urtext_cache/tools}

declare -A tools=(
  [python]='python=3.12 pip scikit-build-core=1.1 numpy pandas pytest=9 mypy=1.20 ruff=0.16 auditwheel actionlint=1.7
    distributed=2026.8'
  [oldest_python]='python=3.9 pip'
  [windows_python]='--platform win-64 python=3.11'
  [portable]='gxx_impl_linux-64=12 sysroot_linux-64=2.28 libegl-devel libgl-devel xorg-libx11 xorg-libxext xorg-libxfixes
    xorg-libxi xorg-xorgproto'
  [emscripten]='emscripten=4.0.9 nodejs=22'
  [linter]='clang-tools=22.1 clang-22'
)

has_micromamba() {
  command -v micromamba >/dev/null
}

# Each set is installed in a folder of its name. The stamp tells what it holds, so a changed set is installed anew.
install_tools() {
  local name stamp
  for name; do
    stamp=$URTEXT_TOOLS/$name/.installed
    [[ $(cat "$stamp" 2>/dev/null) != "${tools[$name]}" ]] || continue
    if ! has_micromamba; then
      echo "This needs micromamba on the PATH, to install: ${tools[$name]}" >&2
      exit 1
    fi
    echo "Installing ${tools[$name]}" >&2
    # shellcheck disable=SC2086
    micromamba create --yes --quiet --no-rc --channel conda-forge --prefix "$URTEXT_TOOLS/$name" ${tools[$name]} >&2
    echo "${tools[$name]}" >"$stamp"
  done
}
