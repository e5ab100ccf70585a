#include "core/prefault.hpp"

#include <algorithm>
#include <cstdint>

#include <sys/mman.h>

namespace urtext {

void prefault([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
    constexpr std::size_t page = 4096;
    constexpr std::size_t most = std::size_t{32} << 20;
    if (size < smallest_prefaulted) return;
    const std::size_t to_page = -reinterpret_cast<std::uintptr_t>(block) % page;
    madvise(static_cast<char*>(block) + to_page, std::min(size - to_page, most), MADV_POPULATE_WRITE);
#endif
}

}  // namespace urtext
