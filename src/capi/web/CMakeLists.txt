# The C API as an ES module, urtext.js, with its urtext.wasm. bindings/javascript makes the npm package of them.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/capi/*.cpp *.cpp)
add_executable(urtext_wasm ${sources})
urtext_configure(urtext_wasm)
urtext_unit(capi ${CMAKE_CURRENT_SOURCE_DIR})
target_precompile_headers(urtext_wasm REUSE_FROM urtext_headers)
urtext_optimise(urtext_wasm -O2 capi)
target_include_directories(urtext_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(urtext_wasm PRIVATE urtext::check urtext::draw urtext::factorio uses::fmt)
set_target_properties(urtext_wasm PROPERTIES OUTPUT_NAME urtext RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/module)

set(exported _malloc _free)
foreach(header IN ITEMS ${PROJECT_SOURCE_DIR}/include/urtext/urtext.h ${CMAKE_CURRENT_SOURCE_DIR}/view.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "\nURTEXT_API [^(]*" declared "${text}")
  list(TRANSFORM declared REPLACE ".*[ *]" _)
  list(APPEND exported ${declared})
endforeach()
list(JOIN exported , exported)
# Emscripten's file system, which lies in memory, stays in: it holds the home of a game module.
target_link_options(urtext_wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
  -sEXPORTED_FUNCTIONS=${exported} -sEXPORTED_RUNTIME_METHODS=addFunction,GL,wasmMemory -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_TABLE_GROWTH -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS=0)
