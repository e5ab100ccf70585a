# A project of its own, given an installed Urtext: cmake -S examples -B build-examples
cmake_minimum_required(VERSION 3.25)
project(urtext_examples LANGUAGES CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(urtext 0.1 REQUIRED)
endif()

foreach(name IN ITEMS collision factorio idtech4 owner xna)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE urtext::urtext)
  if(NOT PROJECT_IS_TOP_LEVEL)
    urtext_configure(example_${name})
  endif()
endforeach()
