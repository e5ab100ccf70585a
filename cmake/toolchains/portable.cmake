# Linux x86-64 with glibc 2.28 or later, with the compiler and system root that scripts/tools.sh installs.
set(root $ENV{URTEXT_TOOLS}/portable)
set(CMAKE_C_COMPILER ${root}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${root}/bin/x86_64-conda-linux-gnu-g++)
# SDL leaves out OpenGL unless the compiler finds its headers unaided.
set(CMAKE_C_FLAGS_INIT "-idirafter ${root}/include")
# Its g++ 12.4 sees overflows within std::vector that are none.
set(CMAKE_CXX_FLAGS_INIT "-Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
# With an unwinder of its own, the library would abort on an exception from its host's callback.
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static-libstdc++)
set(CMAKE_FIND_ROOT_PATH ${root} ${root}/x86_64-conda-linux-gnu/sysroot)
include(${CMAKE_CURRENT_LIST_DIR}/only_target.cmake)
