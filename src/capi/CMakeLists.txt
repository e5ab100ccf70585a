# The C API and the shared library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(urtext_shared SHARED ${sources})
add_library(urtext::c ALIAS urtext_shared)
urtext_configure(urtext_shared)
target_precompile_headers(urtext_shared REUSE_FROM urtext_headers)
urtext_optimise(urtext_shared -O2 capi)
target_include_directories(urtext_shared
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(urtext_shared PRIVATE urtext::check urtext::factorio uses::fmt)
# Its users need no C++. A symbol on the command line would not go with the precompiled header, so handles.hpp has it.
set_target_properties(urtext_shared PROPERTIES
  EXPORT_NAME c OUTPUT_NAME urtext PREFIX lib VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  DEFINE_SYMBOL "" INTERFACE_COMPILE_FEATURES ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Hidden visibility leaves out neither the dependencies nor the standard library's templates.
if(APPLE)
  target_link_options(urtext_shared PRIVATE LINKER:-exported_symbol,_urtext_*)
elseif(NOT WIN32)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(urtext_shared PRIVATE LINKER:--version-script=${script} LINKER:--exclude-libs,ALL)
  set_property(TARGET urtext_shared APPEND PROPERTY LINK_DEPENDS ${script})
endif()

if(URTEXT_JIT AND CMAKE_SYSTEM_NAME STREQUAL Linux AND TARGET asmjit::asmjit)
  get_target_property(is_the_systems asmjit::asmjit IMPORTED)
  if(is_the_systems)
    target_sources(urtext_shared PRIVATE wrapped_stderr.c)
    set_source_files_properties(wrapped_stderr.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(urtext_shared PRIVATE LINKER:--wrap=stderr)
  endif()
endif()
