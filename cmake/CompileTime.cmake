# What keeps the build short. Most of a source's compile time goes to headers, and to templates that its
# neighbours instantiate too.

# Each folder is compiled as one unit, so names in unnamed namespaces must differ within a unit.
function(urtext_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${URTEXT_UNITS} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  # By default g++ collects its garbage many times in a unit of this size.
  if(URTEXT_UNITS AND PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=800000)
  endif()
endfunction()

# urtext_unit(NAME folders...) makes one unit of several small folders. Call it after their target is made.
function(urtext_unit name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

# urtext_optimise(TARGET OPTION units...) adds an option, which overrides -O3, to those units in an optimised build.
function(urtext_optimise target option)
  if(MSVC)
    return()
  endif()
  # What is not worth -O3 is made small, since a page downloads it. Clang would refuse the precompiled header for that.
  if(EMSCRIPTEN AND option MATCHES "^-O[12]$")
    set(option -Os -Xclang -fno-validate-pch)
  endif()
  foreach(unit IN LISTS ARGN)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS "$<${urtext_optimised_build}:${option}>")
  endforeach()
endfunction()

set(urtext_common_headers <algorithm> <array> <atomic> <chrono> <cmath> <deque> <filesystem> <functional> <map>
  <memory> <mutex> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>
  <tl/expected.hpp>)

# urtext_precompiled(TARGET headers...) makes a target whose only job is to precompile those headers and the
# common ones. Others take them with target_precompile_headers(... REUSE_FROM TARGET).
function(urtext_precompiled target)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${target} OBJECT ${source})
  urtext_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${target} PRIVATE uses::fmt uses::expected)
  target_precompile_headers(${target} PRIVATE ${urtext_common_headers} ${ARGN})
endfunction()
