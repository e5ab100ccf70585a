#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include <sys/mman.h>

namespace urtext::quake3::vm {

/// Writable zero pages, which take memory only once they are touched.
inline std::shared_ptr<void> map_pages(std::size_t size) {
    void* address =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) throw std::bad_alloc();
    return {address, [size](void* start) { munmap(start, size); }};
}

}  // namespace urtext::quake3::vm
