cmake_minimum_required(VERSION 3.25)
project(urtext VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Loads the content of classic games and behaves as their engines did")

option(URTEXT_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(URTEXT_JIT "Compile game modules to machine code on x86-64" ON)
option(URTEXT_OPENGL "Build the drawing module and urtext render" ON)
option(URTEXT_SDL "Build the viewer, which also needs OpenGL" ON)
option(URTEXT_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
set(URTEXT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Modules.cmake)

add_subdirectory(src)
if(URTEXT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
