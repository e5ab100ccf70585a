# A user's project that has Urtext as a part, and links only one module. Check.cmake reads what it would build.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)
add_subdirectory(../.. urtext)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE urtext::quake3)
