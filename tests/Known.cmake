# The known answers: what a build for another system must give. A native build runs them with their own modules.
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(test_known
  core/hash_test.cpp
  core/same_bits_test.cpp
  quake3/demo_test.cpp
  quake3/model_test.cpp
  quake3/script_test.cpp
  quake3/map/pk3_test.cpp
  quake3/map/recorded_answers_test.cpp
  quake3/vm/vm_test.cpp
  quake3/vm/nan_results_test.cpp
  idtech4/lexer_test.cpp
  idtech4/recorded_collision_test.cpp
  idtech4/tuned_path_test.cpp
  cli/idtech4_tables_test.cpp
  cli/xna_payloads_test.cpp
  factorio/fields_corpus_test.cpp
  factorio/kernels_test.cpp
  factorio/cliffs_corpus_test.cpp)
# Under qemu these would take too long.
if(WIN32)
  target_sources(test_known PRIVATE cli/recorded_games_test.cpp factorio/all_captures_test.cpp)
endif()
urtext_configure(test_known)
target_precompile_headers(test_known REUSE_FROM urtext_test_headers)
target_link_libraries(test_known PRIVATE urtext_support uses::gtest uses::highway uses::json)
add_dependencies(test_known urtext_cli)
gtest_discover_tests(test_known TEST_PREFIX known. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES)
