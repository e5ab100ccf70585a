# shellcheck shell=bash
# The npm package and the page: ./dev web.

# Emscripten's scripts and npm's look for Python and Node on the PATH.
with_node() {
  PATH=$URTEXT_TOOLS/emscripten/node:$PATH "$@"
}

install_web_tools() {
  install_tools emscripten
  # Its other programs would hide the system's compiler and linker.
  mkdir -p "$URTEXT_TOOLS/emscripten/node"
  ln -sf "$URTEXT_TOOLS"/emscripten/bin/{node,npm,npx} "$URTEXT_TOOLS/emscripten/node"
  if ! cmp -s package-lock.json node_modules/.installed; then
    with_node npm ci --no-audit --no-fund >&2
    cp package-lock.json node_modules/.installed
  fi
}

# Makes build/web/urtext-VERSION.tgz.
build_npm_package() {
  local package=bindings/javascript
  install_web_tools
  configure_for wasm
  compile build-wasm urtext_wasm
  rm -rf $package/dist build/web
  mkdir -p $package/dist/native build/web
  with_node node $package/tools/declare.ts $package/src/native/declarations.ts include/urtext/urtext.h src/capi/web/view.h
  with_node npx tsc --project $package
  cp build-wasm/module/urtext.{js,wasm} $package/src/native/urtext.d.ts $package/dist/native
  cp LICENSE $package/dist
  cmake --install build-wasm --prefix $package/dist --component licences >/dev/null
  with_node npm pack --silent --workspace $package --pack-destination build/web >/dev/null
}

# Makes build/web/page, from the package.
build_page() {
  with_node npx vite build web --logLevel warn
  cp -R bindings/javascript/dist/{LICENSE,licences} build/web/page
}

# ./dev lint does not see what is compiled only to WebAssembly.
lint_web() {
  local folder options=(-std=c++20 --target=wasm32-unknown-emscripten -DURTEXT_OPENGL -Iinclude -Isrc)
  for folder in "$URTEXT_TOOLS"/emscripten/lib/emscripten-*/cache/sysroot/include{/c++/v1,/compat,} "$URTEXT_SOURCES"/*/include; do
    options+=(-isystem "$folder")
  done
  tidy src/capi/web/*.cpp src/draw/gl/webgl/*.cpp -- -- "${options[@]}"
  with_node npx tsc --project web
  with_node npx tsc --project .
  with_node npx eslint --max-warnings 0
  with_node npx prettier --log-level warn --check .
}

test_npm_package() {
  elsewhere=$(mktemp -d)
  trap 'rm -rf "$elsewhere"' EXIT
  cp -R bindings/javascript/tests "$elsewhere"
  with_node npm install --prefix "$elsewhere" --offline --no-audit --no-fund --silent "$PWD"/build/web/urtext-*.tgz
  (cd "$elsewhere" && URTEXT_CHECKOUT=$OLDPWD with_node node --test --test-reporter=spec 'tests/*.test.mjs')
}

# The modules' own tests, among them those of bad input, with 32-bit sizes. There are no threads to start.
test_modules_in_wasm() {
  compile build-wasm
  ctest --test-dir build-wasm --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600 \
    -E 'OnASmallThread|ManyThreads'
}

test_page() {
  install_packages "${browser_packages[@]}"
  with_node npx playwright test --config web "$@"
}

web() {
  [[ ${1:-} == ?(serve|--full) ]] || { usage >&2 && exit 2; }
  build_npm_package
  build_page
  if [[ ${1:-} == serve ]]; then
    with_node npx vite preview web
    return
  fi
  unpack_packages "${game_packages[@]}"
  configure build
  compile build urtext_cli
  lint_web
  test_npm_package
  if [[ -z ${1:-} ]]; then
    test_page --grep-invert @full
  else
    test_page
    test_modules_in_wasm
  fi
  ls -d build/web/urtext-*.tgz build/web/page
}
