#include "draw/gl/room.hpp"

#include <new>

#include <sys/mman.h>

namespace urtext::draw {

void require_room(std::size_t mebibytes) {
    // It is never touched, and so costs only the two calls.
    const std::size_t bytes = mebibytes << 20;
    void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
    munmap(block, bytes);
}

}  // namespace urtext::draw
