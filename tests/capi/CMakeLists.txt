# The tests of the C API, through the shared library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(CMAKE_CROSSCOMPILING)
  list(FILTER sources EXCLUDE REGEX "_linux_test\\.cpp$")
endif()
add_executable(test_capi ${sources})
urtext_configure(test_capi)
target_precompile_headers(test_capi REUSE_FROM urtext_test_headers)
target_link_libraries(test_capi PRIVATE urtext::c urtext_support uses::gtest uses::json)
add_dependencies(test_capi urtext_cli)
if(WIN32)
  # Windows looks for a DLL beside the program.
  set_target_properties(test_capi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
if(NOT CMAKE_CROSSCOMPILING)
  target_compile_definitions(test_capi PRIVATE URTEXT_C_EXAMPLE="$<TARGET_FILE:example_trace>"
    URTEXT_LIBRARY_FOLDER="$<TARGET_FILE_DIR:urtext_shared>" URTEXT_SANITIZERS="${URTEXT_SANITIZE}")
  add_dependencies(test_capi example_trace)
endif()
gtest_discover_tests(test_capi TEST_PREFIX capi. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES)

add_test(NAME capi.ExportsOnlyTheHeadersFunctions COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJDUMP=${CMAKE_OBJDUMP}
  -DLIBRARY=$<TARGET_FILE:urtext_shared> -DHEADER=${PROJECT_SOURCE_DIR}/include/urtext/urtext.h
  -P ${CMAKE_CURRENT_SOURCE_DIR}/Exports.cmake)
