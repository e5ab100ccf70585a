# Arm64 Linux, with Debian's cross compiler.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
# Not libgcc, for the reason in portable.cmake.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static-libstdc++)
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/only_target.cmake)
set(URTEXT_RUNTIME_LICENCE /usr/share/doc/libc6-dev-arm64-cross/copyright)
# The command is one file that runs on any distribution, and so can load no driver.
set(URTEXT_STATIC_COMMAND ON CACHE BOOL "")
set(URTEXT_OPENGL OFF CACHE BOOL "")
