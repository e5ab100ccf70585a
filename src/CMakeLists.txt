add_library(urtext INTERFACE)
add_library(urtext::urtext ALIAS urtext)

if(URTEXT_SHARED)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
# Else position-independent code could not inline its own functions.
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

urtext_use(deflate expected fast_float fmt glm highway jpeg json lua lz4 md spng stb utfcpp xxhash zlib)
# These have only headers, so an installed copy does not need them.
set(fast_float $<BUILD_INTERFACE:uses::fast_float>)
set(glm $<BUILD_INTERFACE:uses::glm>)
set(json $<BUILD_INTERFACE:uses::json>)
set(stb $<BUILD_INTERFACE:uses::stb>)
set(utfcpp $<BUILD_INTERFACE:uses::utfcpp>)

urtext_precompiled(urtext_headers $<$<AND:$<BOOL:${MINGW}>,$<BOOL:${URTEXT_WARNINGS_AS_ERRORS}>>:${CMAKE_CURRENT_SOURCE_DIR}/platform/windows/path_guard.hpp>)
if(WIN32)
  # Compilers add advapi32 themselves, and last, where its MD4 cannot hide libmd's.
  urtext_module(platform WITHOUT posix PRIVATE uses::expected bcrypt gdi32 shell32)
else()
  urtext_module(platform WITHOUT windows PRIVATE uses::expected Threads::Threads ${CMAKE_DL_LIBS})
endif()
urtext_module(core PUBLIC urtext::platform uses::expected
  PRIVATE ${fast_float} ${utfcpp} uses::md uses::deflate uses::xxhash Threads::Threads)
urtext_module(files PUBLIC urtext::core PRIVATE uses::deflate)
urtext_module(report PUBLIC urtext::core PRIVATE ${json})
urtext_module(image PUBLIC urtext::core PRIVATE ${glm} ${stb} uses::spng uses::jpeg)
urtext_module(audio PUBLIC urtext::core)
urtext_module(level PUBLIC urtext::files urtext::image)
urtext_unit(level level/cache)
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp *.[ch]pp *.lua)
set(build_hash ${CMAKE_CURRENT_BINARY_DIR}/generated/build_hash.cpp)
add_custom_command(OUTPUT ${build_hash} DEPENDS ${all_sources} COMMENT "Hashing the sources" COMMAND ${CMAKE_COMMAND}
  -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_hash} -P ${PROJECT_SOURCE_DIR}/cmake/BuildHash.cmake)
add_library(urtext_build_hash STATIC ${build_hash})
set_target_properties(urtext_build_hash PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(urtext_level PRIVATE urtext_build_hash)
set_property(GLOBAL APPEND PROPERTY URTEXT_LIBRARIES urtext_build_hash)
urtext_module(scene PUBLIC urtext::files urtext::image PRIVATE ${glm} urtext::report)
urtext_module(quake3 WITHOUT vm/jit PUBLIC urtext::level urtext::scene urtext::report PRIVATE uses::highway ${json})
# Highway has these files include themselves, once for each instruction set. In a debug build its intrinsics do not
# compile after fmt's header, which is among the precompiled ones.
set_source_files_properties(quake3/collision/tuned_trace.cpp idtech4/clip/tuned.cpp idtech4/building/box_index.cpp
  factorio/noise/tuned_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
if(URTEXT_JIT)
  file(GLOB jit_sources CONFIGURE_DEPENDS quake3/vm/jit/*.cpp)
  target_sources(urtext_quake3 PRIVATE ${jit_sources})
  urtext_group_by_folder(urtext_quake3)
  urtext_use(asmjit)
  target_link_libraries(urtext_quake3 PRIVATE uses::asmjit)
  target_compile_definitions(urtext_quake3 PRIVATE URTEXT_JIT)
endif()
urtext_unit(content quake3 quake3/material quake3/search quake3/level quake3/rules quake3/query quake3/drawing
  quake3/qvm quake3/scenario quake3/urt)
urtext_unit(export quake3/scene)
urtext_unit(models quake3/model quake3/replay quake3/script)
urtext_unit(collision quake3/map quake3/collision)
urtext_unit(server quake3/calls quake3/server)
urtext_unit(vm quake3/vm quake3/vm/jit)
urtext_module(idtech4 PUBLIC urtext::level urtext::scene urtext::report PRIVATE uses::highway)
urtext_unit(parsers idtech4 idtech4/text idtech4/map idtech4/world idtech4/collision idtech4/md5 idtech4/md5r idtech4/static)
urtext_unit(game idtech4/search idtech4/declarations idtech4/level idtech4/query)
urtext_unit(showing idtech4/drawing idtech4/scene)
# A warm load is mostly the checks of its records.
set_source_files_properties(idtech4/level/validation.cpp idtech4/level/packed_validation.cpp PROPERTIES UNITY_GROUP parsers)
urtext_module(xna PUBLIC urtext::level urtext::scene urtext::audio urtext::report PRIVATE ${glm} uses::lz4)
urtext_unit(content xna/content xna/readers xna/xact xna/describe xna/scene)
urtext_embed(urtext_xna urtext::xna ${PROJECT_SOURCE_DIR}/examples/xna/aether.schema)
urtext_unit(modding xna/dotnet xna/packing)
urtext_unit(effects xna/effect xna/glsl xna/passes)
urtext_module(factorio PUBLIC urtext::level urtext::report PRIVATE uses::highway ${json} uses::deflate uses::lua uses::zlib)
file(GLOB stock_noise CONFIGURE_DEPENDS factorio/data/stock/*.noise)
file(GLOB mod_globals CONFIGURE_DEPENDS factorio/mods/globals/*.lua)
urtext_embed(urtext_factorio urtext::factorio ${stock_noise} ${mod_globals})
urtext_module(formats PUBLIC urtext::quake3 urtext::idtech4 urtext::xna urtext::report)
urtext_unit(formats formats formats/quake3 formats/idtech4 formats/xna)
# A test links a table with one more row in its place.
set_source_files_properties(formats/table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

urtext_module(check PUBLIC urtext::formats PRIVATE ${json})

# The inner loops of collision, the VMs, the parsers, the codecs and the noise keep -O3.
urtext_optimise(urtext_report -O2 report)
urtext_optimise(urtext_level -O2 level)
urtext_optimise(urtext_quake3 -O2 content models)
urtext_optimise(urtext_quake3 -O1 procedure)
urtext_optimise(urtext_idtech4 -O2 game showing)
urtext_optimise(urtext_xna -O2 content modding)
urtext_optimise(urtext_xna -O1 effects)
urtext_optimise(urtext_factorio -O1 data mods)
urtext_optimise(urtext_factorio -O2 lua search)
urtext_optimise(urtext_formats -O2 formats)
urtext_optimise(urtext_check -O1 check)
# In a large unit g++ would stop inlining before it has done the inner loops.
set(more_inlining $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=120>)
urtext_optimise(urtext_quake3 ${more_inlining} server)
urtext_optimise(urtext_idtech4 ${more_inlining} parsers)

# g++ would keep small structs in memory, and load a vector from floats that it has just stored one by one, which stalls
# the processor.
set(in_registers $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize$<SEMICOLON>-ftree-slp-vectorize$<SEMICOLON>--param=sra-max-scalarization-size-Ospeed=256>)
urtext_optimise(urtext_idtech4 "${more_inlining};${in_registers}" clip building)
set_source_files_properties(idtech4/clip/tuned.cpp PROPERTIES COMPILE_OPTIONS "${more_inlining};${in_registers}")

if(URTEXT_OPENGL)
  urtext_use(epoxy)
  if(WIN32)
    set(other_context gl/egl)
  else()
    set(other_context gl/wgl)
  endif()
  urtext_module(draw WITHOUT ${other_context} PUBLIC urtext::formats PRIVATE ${glm} uses::epoxy)
  target_compile_definitions(urtext_draw PUBLIC URTEXT_OPENGL)
  urtext_unit(draw draw draw/gl draw/gl/egl draw/idtech4 draw/quake3 draw/xna)
  # It includes windows.h, whose macros have such names as near and far.
  set_source_files_properties(draw/gl/wgl/context.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  urtext_optimise(urtext_draw -O1 draw)
endif()

if(URTEXT_SHARED)
  add_subdirectory(capi)
endif()

if(URTEXT_PROGRAMS)
  include(Programs.cmake)
endif()
