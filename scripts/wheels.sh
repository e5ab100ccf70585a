# shellcheck shell=bash
# The Python package: ./dev python.

declare -A wheel_tags=([portable]=manylinux_2_28_x86_64 [arm64]=manylinux_2_36_aarch64 [windows]=win_amd64)
python_tools=$URTEXT_TOOLS/python/bin

# build_wheel PLATFORM FOLDER. It shares its objects with the other files of that platform.
build_wheel() {
  install_tools python
  configure_for "$1"
  compile "build-$1" urtext_cli urtext_shared
  "$python_tools/pip" wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir "$2" . \
    -C "build-dir=build-$1" -C "wheel.tags=py3-none-${wheel_tags[$1]}" -C cmake.python-hints=false \
    -C "cmake.toolchain-file=$PWD/cmake/toolchains/$1.cmake" >&2
  [[ $1 == windows ]] || check_tag "$2"/*"${wheel_tags[$1]}.whl"
}

# The files of a manylinux wheel may need no newer glibc than its name says, and no library that a system may lack.
check_tag() {
  local verdict
  verdict=$("$python_tools/auditwheel" show "$1" | tr '\n' ' ')
  [[ $1 =~ manylinux_2_([0-9]+) ]] && local promised=${BASH_REMATCH[1]}
  if [[ ! $verdict =~ following\ platform\ tag:\ +\"manylinux_2_([0-9]+) ]] || ((BASH_REMATCH[1] > promised)); then
    echo "$verdict" >&2 && exit 1
  fi
}

# run_example COMMAND... runs examples/trace.py, whose arguments it adds, from outside the checkout.
run_example() {
  (cd "$elsewhere" && "$@" trace.py "$URTEXT_PACKAGES/usr/share/games/openarena/baseoa" am_thornish </dev/null 2>&1 | cat)
}

# expect_example WHERE COMMAND...
expect_example() {
  local printed
  printed=$(run_example "${@:2}" | tr -d '\r') || true
  [[ $printed == *"$example_result"* ]] || { printf 'The example failed %s:\n%s\n' "$1" "$printed" >&2 && exit 1; }
  echo "The example runs $1."
}

# Elsewhere than in the Python that built it: the oldest, Blender's, Windows', and built by pip from a git URL.
test_other_pythons() {
  local wheel=$1
  install_tools oldest_python windows_python
  install_packages "${blender_packages[@]}"
  "$python_tools/pip" install --quiet --no-index --target "$elsewhere/linux" "$wheel"
  PYTHONPATH=$elsewhere/linux expect_example "in Python 3.9" "$URTEXT_TOOLS/oldest_python/bin/python"
  local start="import runpy, sys; sys.path.insert(0, 'linux'); sys.argv = sys.argv[sys.argv.index('--') + 1:]"
  expect_example "in Blender" env PATH=/usr/bin blender --background --factory-startup -noaudio --python-exit-code 1 \
    --python-expr "$start; runpy.run_path(sys.argv[0], run_name='__main__')" --

  use_wine
  build_wheel windows "$elsewhere"
  "$python_tools/pip" install --quiet --no-index --platform win_amd64 --only-binary :all: --target "$elsewhere/windows" \
    "$elsewhere"/*win_amd64.whl
  PYTHONPATH=windows expect_example "under Wine" wine "$URTEXT_TOOLS/windows_python/python.exe"

  xvfb-run --auto-servernum "$elsewhere/venv/bin/urtext" view --game "$URTEXT_PACKAGES/usr/share/games/openarena/baseoa" \
    oa_dm1 --size 64x64 --keys F12 -o "$elsewhere/view.png" >/dev/null
  [[ -s $elsewhere/view.png ]]
  echo "The wheel's command opens a window."

  "$python_tools/pip" install --quiet --no-index --no-build-isolation --target "$elsewhere/git" "git+file://$PWD" \
    -C cmake.define.URTEXT_SYSTEM_LIBRARIES=OFF
  PYTHONPATH=$elsewhere/git expect_example "when installed from a git URL" "$python_tools/python"
}

python_verb() {
  [[ ${1:-} == ?(--full) ]] || { usage >&2 && exit 2; }
  install_tools python
  unpack_packages "${game_packages[@]}"
  lint_python
  rm -rf build/wheels
  build_wheel portable build/wheels
  local wheel=("$PWD"/build/wheels/*.whl) tests=$PWD/bindings/python/tests

  elsewhere=$(mktemp -d)
  trap 'rm -rf "$elsewhere"' EXIT
  cp examples/trace.py "$elsewhere"
  "$python_tools/python" -m venv --system-site-packages --without-pip "$elsewhere/venv"
  "$elsewhere/venv/bin/python" -m pip install --quiet --no-index "${wheel[0]}"
  (cd "$elsewhere" && PATH=$elsewhere/venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1 python -m pytest -q -p no:cacheprovider "$tests")
  example_result=$(run_example venv/bin/python)
  if [[ -n ${1:-} ]]; then test_other_pythons "${wheel[0]}"; fi
  echo "${wheel[0]}"
}

lint_python() {
  local sources=(bindings/python/urtext examples/*.py bench/*/*.py bindings/blender/{pack.py,urtext_importer})
  local tests=(bindings/{blender,python}/tests) style=(--no-cache --config bindings/python/ruff.toml)
  "$python_tools/ruff" check --quiet "${style[@]}" "${sources[@]}" "${tests[@]}"
  "$python_tools/ruff" format --quiet --check "${style[@]}" "${sources[@]}" "${tests[@]}"
  MYPYPATH=bindings/python "$python_tools/mypy" --config-file bindings/python/mypy.ini --cache-dir build/mypy "${sources[@]}" >&2
  "$python_tools/actionlint" .github/workflows/*.yml
}
