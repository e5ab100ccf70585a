file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(urtext_bench_support STATIC ${support_sources})
urtext_configure(urtext_bench_support)
target_include_directories(urtext_bench_support PUBLIC .)
target_link_libraries(urtext_bench_support PUBLIC urtext_support)

# The game module through which ioquake3 is measured.
add_library(collision_peer MODULE collision/peer_module.cpp)
urtext_configure(collision_peer)
target_include_directories(collision_peer PRIVATE .)

add_executable(bench_collision collision/main.cpp collision/loading.cpp)
urtext_configure(bench_collision)
target_compile_definitions(bench_collision PRIVATE URTEXT_PEER_MODULE="$<TARGET_FILE:collision_peer>")
target_link_libraries(bench_collision PRIVATE urtext_bench_support)
add_dependencies(bench_collision collision_peer)

add_executable(bench_vm vm/main.cpp vm/game.cpp)
urtext_configure(bench_vm)
target_link_libraries(bench_vm PRIVATE urtext_bench_support)

pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
add_executable(bench_idtech4 idtech4/main.cpp idtech4/peers.cpp)
urtext_configure(bench_idtech4)
target_link_libraries(bench_idtech4 PRIVATE urtext_bench_support PkgConfig::assimp)

# Only the static library shows its LZX decoder. It is under the LGPL, and is linked into nothing else.
find_library(MSPACK_LIBRARY libmspack.a REQUIRED)
add_executable(bench_lzx lzx/heap.cpp lzx/main.cpp lzx/mspack.cpp)
urtext_configure(bench_lzx)
target_link_libraries(bench_lzx PRIVATE urtext_bench_support ${MSPACK_LIBRARY})

add_executable(bench_level level/main.cpp level/runs.cpp)
urtext_configure(bench_level)
target_link_libraries(bench_level PRIVATE urtext_bench_support nlohmann_json::nlohmann_json)
add_executable(measured_run level/measured_run.cpp)
urtext_configure(measured_run)
target_include_directories(measured_run PRIVATE .)
target_compile_definitions(bench_level PRIVATE URTEXT_MEASURED_RUN="$<TARGET_FILE:measured_run>")
add_dependencies(bench_level measured_run urtext_cli)

add_executable(bench_factorio factorio/main.cpp factorio/scalar_kernel.cpp)
urtext_configure(bench_factorio)
set_source_files_properties(factorio/scalar_kernel.cpp PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(bench_factorio PRIVATE urtext_bench_support)
