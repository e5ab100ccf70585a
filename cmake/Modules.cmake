# The builds in which the library is optimised. Traces would otherwise be thirty times as slow in a program's debug build.
set(urtext_debug_build $<AND:$<BOOL:${URTEXT_ALWAYS_OPTIMISED}>,$<OR:$<CONFIG:Debug>,$<STREQUAL:$<CONFIG>,>>>)
set(urtext_optimised_build $<OR:$<CONFIG:Release>,${urtext_debug_build}>)
if(NOT MSVC)
  add_compile_options($<${urtext_debug_build}:-O3>)
endif()

# These hold for the libraries that are built from source too. For Windows, g++ spills AVX registers to a stack that it has
# aligned for only 16 bytes. It also counts on which registers its own copy of an inline function uses, though the linker
# may take another unit's.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  foreach(language IN ITEMS C CXX)
    string(APPEND CMAKE_${language}_FLAGS " -Wa,-mbig-obj -Wa,-muse-unaligned-vector-move -fno-ipa-ra")
  endforeach()
endif()

# The flags that every target of the project is built with.
function(urtext_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # A fused multiply-add rounds once where the engines round twice. These come after a parent
  # project's flags, and so override its fast-math.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /bigobj /permissive- /utf-8 /Zc:preprocessor)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wdouble-promotion
      -Wno-missing-field-initializers $<$<BOOL:${URTEXT_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  # It is on from -O2 up, and these versions refuse a precompiled header where it differs.
  if(urtext_on_x86_64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12.4)
    target_compile_options(${target} PRIVATE -mvzeroupper)
  endif()
  if(MINGW)
    # As on Linux, so that the JIT gives a module its whole stack.
    target_link_options(${target} PUBLIC LINKER:--stack,8388608)
  endif()
  urtext_group_by_folder(${target})
  if(URTEXT_COVERAGE)
    target_compile_options(${target} PRIVATE -fprofile-instr-generate -fcoverage-mapping)
    target_link_options(${target} PUBLIC -fprofile-instr-generate)
  endif()
  if(URTEXT_SANITIZE)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE
      -fsanitize=${URTEXT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${URTEXT_SANITIZE})
  endif()
endfunction()

# urtext_module(NAME [WITHOUT folders...] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the library urtext::NAME from every source under src/NAME, but for those in the given folders.
function(urtext_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "WITHOUT;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${name}/*.cpp)
  foreach(folder IN LISTS arg_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "^${name}/${folder}/")
  endforeach()
  add_library(urtext_${name} STATIC ${sources})
  add_library(urtext::${name} ALIAS urtext_${name})
  urtext_configure(urtext_${name})
  target_precompile_headers(urtext_${name} REUSE_FROM urtext_headers)
  target_include_directories(urtext_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(urtext_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY URTEXT_LIBRARIES urtext_${name})
  target_link_libraries(urtext_${name} PUBLIC ${arg_PUBLIC} PRIVATE uses::fmt ${arg_PRIVATE})
  target_link_libraries(urtext INTERFACE urtext_${name})
endfunction()
