# WebAssembly with SIMD, for Node and browsers, with the Emscripten that scripts/tools.sh installs. Relaxed SIMD would
# change results, and threads would need headers that a plain static server does not send.
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# The stack comes first, so that running out of it traps and damages nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -Wl,--stack-first,--fatal-warnings")
# Beyond -O1 the link needs a later Binaryen than conda-forge has. The objects are optimised already.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT "-O1 -Wl,--compress-relocations")
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
file(GLOB emscripten $ENV{URTEXT_TOOLS}/emscripten/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
include(${emscripten})
include(${CMAKE_CURRENT_LIST_DIR}/only_target.cmake)
set(URTEXT_RUNTIME_LICENCE ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
set(CMAKE_CROSSCOMPILING_EMULATOR $ENV{URTEXT_TOOLS}/emscripten/bin/node)
