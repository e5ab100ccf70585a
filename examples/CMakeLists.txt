add_executable(example_collision collision.cpp)
urtext_configure(example_collision)
target_link_libraries(example_collision PRIVATE urtext::urtext)
