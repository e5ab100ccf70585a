#include "lzx/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include <malloc.h>

namespace {

std::size_t held_bytes = 0;
std::size_t peak_bytes = 0;

}  // namespace

void* operator new(std::size_t size) {
    void* const block = std::malloc(size);
    if (!block) throw std::bad_alloc();
    held_bytes += malloc_usable_size(block);
    peak_bytes = std::max(peak_bytes, held_bytes);
    return block;
}

void operator delete(void* block) noexcept {
    held_bytes -= malloc_usable_size(block);
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

std::size_t urtext::bench::peak_heap_bytes_of(const std::function<void()>& work) {
    const std::size_t before = peak_bytes = held_bytes;
    work();
    return peak_bytes - before;
}
