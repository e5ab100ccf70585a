find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# What tests and benchmarks share: data folders, tables, processes and builders of files.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(urtext_support STATIC ${support_sources})
urtext_configure(urtext_support)
target_include_directories(urtext_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(urtext_support PRIVATE
  URTEXT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" URTEXT_COMMAND="$<TARGET_FILE:urtext_cli>")
target_link_libraries(urtext_support PUBLIC urtext::urtext fmt::fmt PRIVATE PkgConfig::libdeflate)

# urtext_tests(MODULE [libraries...]) makes one program from every source under tests/MODULE.
function(urtext_tests module)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(test_${module} ${sources})
  urtext_configure(test_${module})
  # The library under test stays optimised; optimising the tests themselves only costs build time.
  target_compile_options(test_${module} PRIVATE -O0)
  target_link_libraries(test_${module} PRIVATE urtext_support GTest::gmock GTest::gtest_main ${ARGN})
  gtest_discover_tests(test_${module} TEST_PREFIX ${module}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

urtext_tests(core)
urtext_tests(files)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
urtext_tests(image PkgConfig::stb)
urtext_tests(audio)
urtext_tests(report)
urtext_tests(level)
urtext_tests(exhaustion)
urtext_tests(quake3 hwy::hwy)
urtext_tests(idtech4)
urtext_tests(xna PkgConfig::lz4)
urtext_tests(factorio hwy::hwy nlohmann_json::nlohmann_json PkgConfig::libdeflate)
urtext_tests(cli nlohmann_json::nlohmann_json)
add_dependencies(test_cli urtext_cli)
