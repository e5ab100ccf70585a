# How each library is built from its source. A recipe is given `name`, `target`, `source` and `download` by urtext_use().

# recipe_library([INCLUDE folders...] [FILES sources...] [PUBLIC definitions...] [PRIVATE definitions...])
# Each source is compiled through a file that includes it, since it does not exist until it is downloaded.
function(urtext_recipe_library)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "INCLUDE;FILES;PUBLIC;PRIVATE")
  set(includers "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${source} OUTPUT_VARIABLE path)
    cmake_path(GET file EXTENSION extension)
    list(LENGTH includers number)
    list(APPEND includers ${PROJECT_BINARY_DIR}/libraries/${name}/part_${number}${extension})
    list(GET includers -1 includer)
    file(CONFIGURE OUTPUT ${includer} CONTENT "#include \"@path@\"\n" @ONLY)
  endforeach()
  if(includers)
    set(scope PUBLIC)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${includers})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_compile_features(${target} PRIVATE cxx_std_20)
    target_compile_definitions(${target} PRIVATE ${arg_PRIVATE})
    target_compile_options(${target} PRIVATE -w)
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()
  foreach(folder IN LISTS arg_INCLUDE)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${source} NORMALIZE)
    target_include_directories(${target} SYSTEM ${scope} $<BUILD_INTERFACE:${folder}>)
  endforeach()
  target_compile_definitions(${target} ${scope} ${arg_PUBLIC})
endfunction()

# recipe_project(LIBRARY TARGET options...) builds one target of a library with its own CMake files, in `built`.
function(urtext_recipe_project library build_target)
  set(built ${PROJECT_BINARY_DIR}/libraries/${name}/build)
  set(file ${CMAKE_STATIC_LIBRARY_PREFIX}${library}${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(inherited "")
  foreach(variable IN ITEMS CMAKE_TOOLCHAIN_FILE CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_C_FLAGS CMAKE_CXX_FLAGS
      CMAKE_MAKE_PROGRAM CMAKE_OSX_ARCHITECTURES CMAKE_OSX_DEPLOYMENT_TARGET CMAKE_MSVC_RUNTIME_LIBRARY)
    if(${variable})
      list(APPEND inherited "-D${variable}=${${variable}}")
    endif()
  endforeach()
  ExternalProject_Add(urtext_build_${name} DEPENDS ${download} PREFIX ${PROJECT_BINARY_DIR}/libraries/${name}
    SOURCE_DIR ${source} BINARY_DIR ${built} DOWNLOAD_COMMAND "" INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON
    CMAKE_ARGS ${inherited} -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON
      -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY_RELEASE=${built} -DCMAKE_INSTALL_PREFIX=${built}/unused
      -DCMAKE_POLICY_VERSION_MINIMUM=3.5 ${ARGN}
    BUILD_COMMAND ${CMAKE_COMMAND} --build ${built} --config Release --target ${build_target}
    BUILD_BYPRODUCTS ${built}/${file} LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
  add_dependencies(${target} urtext_build_${name})
  target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${built}/${file}>
    $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/urtext/${file}>)
  set_property(GLOBAL PROPERTY URTEXT_ARCHIVE_${name} ${built}/${file})
  set(built ${built} PARENT_SCOPE)
endfunction()

# These have only headers.
foreach(row IN ITEMS "cli11;include" "fast_float;include" "glm;." "json;include" "stb;." "utfcpp;source" "expected;include")
  list(POP_FRONT row library folder)
  cmake_language(EVAL CODE "function(urtext_recipe_${library})\nurtext_recipe_library(INCLUDE ${folder})\nendfunction()")
endforeach()

function(urtext_recipe_asmjit)
  urtext_recipe_library(INCLUDE src PUBLIC ASMJIT_STATIC ASMJIT_NO_AARCH32 ASMJIT_NO_AARCH64 ASMJIT_NO_BUILDER
    ASMJIT_NO_COMPILER ASMJIT_NO_JIT ASMJIT_NO_LOGGING)
  get_target_property(switches ${target} INTERFACE_COMPILE_DEFINITIONS)
  list(TRANSFORM switches REPLACE ".+" "-D\\0=ON")
  urtext_recipe_project(asmjit asmjit ${switches})
endfunction()

function(urtext_recipe_deflate)
  set(files adler32 crc32 deflate_compress deflate_decompress gzip_compress gzip_decompress utils zlib_compress
    zlib_decompress arm/cpu_features x86/cpu_features)
  list(TRANSFORM files REPLACE ".+" "lib/\\0.c")
  urtext_recipe_library(INCLUDE . FILES ${files})
endfunction()

# Most of epoxy is written by a Python script of its own, from Khronos's registry.
function(urtext_recipe_epoxy)
  set(made ${PROJECT_BINARY_DIR}/libraries/epoxy/made)
  if(WIN32)
    set(api wgl)
  else()
    set(api egl)
  endif()
  urtext_recipe_library(INCLUDE include ${made}/include FILES src/dispatch_common.c src/dispatch_${api}.c
    ${made}/gl_generated_dispatch.c ${made}/${api}_generated_dispatch.c
    PUBLIC EPOXY_PUBLIC=extern PRIVATE DllMain=epoxy_unused_entry ENABLE_EGL=$<NOT:$<BOOL:${WIN32}>> ENABLE_GLX=0 ENABLE_X11=0)
  file(CONFIGURE OUTPUT ${made}/config.h CONTENT "")
  # The types that EGL leaves to the platform. No window is ever passed to it.
  file(CONFIGURE OUTPUT ${made}/include/EGL/eglplatform.h CONTENT [[
#pragma once
#include <stdint.h>
#define EGLAPIENTRY
typedef int32_t EGLint;
typedef void* EGLNativeDisplayType;
typedef uintptr_t EGLNativePixmapType, EGLNativeWindowType;
]])
  file(MAKE_DIRECTORY ${made}/include/epoxy)
  find_program(URTEXT_PYTHON NAMES python3 python NO_CMAKE_FIND_ROOT_PATH DOC "Builds epoxy from source")
  ExternalProject_Add_Step(${download} generate DEPENDEES build DEPENDERS install WORKING_DIRECTORY ${source}
    COMMAND ${URTEXT_PYTHON} src/gen_dispatch.py --header --source --srcdir=${made} --includedir=${made}/include/epoxy
      registry/gl.xml registry/${api}.xml)
  target_include_directories(${target} PRIVATE ${made} ${source}/src)
  # It only forwards calls, and has thousands of functions.
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0 -fno-strict-aliasing>)
  target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

function(urtext_recipe_fmt)
  urtext_recipe_library(INCLUDE include FILES src/format.cc)
endfunction()

function(urtext_recipe_gtest)
  urtext_recipe_library(INCLUDE googletest/include googlemock/include googletest googlemock
    FILES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc)
  target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()

function(urtext_recipe_highway)
  urtext_recipe_library(INCLUDE . FILES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc PUBLIC HWY_STATIC_DEFINE)
endfunction()

# On x86 it is about twice as fast if NASM is installed. The pixels are the same.
function(urtext_recipe_jpeg)
  urtext_recipe_library(INCLUDE . ${PROJECT_BINARY_DIR}/libraries/jpeg/build)
  if(MSVC)
    set(library jpeg-static)
  else()
    set(library jpeg)
  endif()
  urtext_recipe_project(${library} jpeg-static -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_CRT_DLL=ON)
endfunction()

# As C++, so that an error unwinds the stack, and with C++'s names, which cannot meet those of a host's own Lua in C.
# The libraries for files, processes and coroutines are left out.
function(urtext_recipe_lua)
  set(made ${PROJECT_BINARY_DIR}/libraries/lua/made)
  set(files api auxlib baselib bitlib code ctype debug do dump func gc lex mathlib mem object opcodes parser state string
    strlib table tablib tm undump vm zio)
  list(TRANSFORM files REPLACE ".+" "src/l\\0.c")
  urtext_recipe_library(INCLUDE ${made} src FILES ${files}
    PRIVATE LUA_COMPAT_ALL LUA_USE_AFORMAT LUA_USE_LONGLONG __USE_MINGW_ANSI_STDIO=1)
  get_target_property(parts ${target} SOURCES)
  set_source_files_properties(${parts} PROPERTIES LANGUAGE CXX)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-fast-math -ffp-contract=off>)
  file(CONFIGURE OUTPUT ${made}/lua.hpp CONTENT "#include <lauxlib.h>\n#include <lualib.h>\n")
endfunction()

# Its folder also has an old xxhash.h, which no module that uses LZ4 includes.
function(urtext_recipe_lz4)
  urtext_recipe_library(INCLUDE lib FILES lib/lz4.c lib/lz4hc.c PRIVATE LZ4LIB_VISIBILITY=)
endfunction()

function(urtext_recipe_md)
  set(made ${PROJECT_BINARY_DIR}/libraries/md/made)
  # Windows's advapi32 has functions of these names with other arguments, and the linker may take those.
  set(renamed MD4Init MD4Update MD4Final)
  list(TRANSFORM renamed REPLACE ".+" "\\0=urtext_\\0")
  urtext_recipe_library(INCLUDE include FILES src/md4.c src/sha2.c PUBLIC ${renamed})
  file(CONFIGURE OUTPUT ${made}/config.h CONTENT "")
  target_include_directories(${target} PRIVATE ${made})
endfunction()

# Only the window and its events.
function(urtext_recipe_sdl)
  set(parts AUDIO HAPTIC HIDAPI JOYSTICK LOCALE MISC POWER RENDER SENSOR DIRECTX KMSDRM OPENGLES SHARED TEST VULKAN WAYLAND)
  list(TRANSFORM parts REPLACE ".+" "-DSDL_\\0=OFF")
  urtext_recipe_library(INCLUDE ${PROJECT_BINARY_DIR}/libraries/sdl/build/include-config-release
    ${PROJECT_BINARY_DIR}/libraries/sdl/build/include)
  if(MSVC)
    set(library SDL2-static)
  else()
    set(library SDL2)
  endif()
  urtext_recipe_project(${library} SDL2-static ${parts})
  target_link_libraries(${target} INTERFACE Threads::Threads ${CMAKE_DL_LIBS}
    "$<$<BOOL:${WIN32}>:gdi32;imm32;ole32;oleaut32;setupapi;version;winmm>")
endfunction()

function(urtext_recipe_spng)
  urtext_recipe_library(INCLUDE spng FILES spng/spng.c PUBLIC SPNG_STATIC)
  urtext_use(zlib)
  target_link_libraries(${target} PRIVATE uses::zlib)
endfunction()

function(urtext_recipe_xxhash)
  set(files xxhash.c)
  if(urtext_on_x86_64)
    list(APPEND files xxh_x86dispatch.c)
  endif()
  urtext_recipe_library(INCLUDE . FILES ${files})
endfunction()

function(urtext_recipe_zlib)
  urtext_recipe_library(INCLUDE . FILES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
endfunction()
