#include <new>

#include "platform/platform.hpp"
#include "platform/windows/system.hpp"

namespace urtext::platform {

Pages::Pages(std::size_t size) : size_(size) {
    void* const address = VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (address == nullptr) throw std::bad_alloc();
    start_ = {address, [](void* start) { VirtualFree(start, 0, MEM_RELEASE); }};
}

void Pages::clear() const {
    VirtualFree(data(), size_, MEM_DECOMMIT);
    if (VirtualAlloc(data(), size_, MEM_COMMIT, PAGE_READWRITE) == nullptr) throw std::bad_alloc();
}

bool Pages::make_executable() const {
    DWORD before = 0;
    return VirtualProtect(data(), size_, PAGE_EXECUTE_READ, &before) != 0 &&
           FlushInstructionCache(GetCurrentProcess(), data(), size_) != 0;
}

void prefault(void* /*block*/, std::size_t /*size*/) {}

// For pages that are not locked, that call removes them from the working set. It loses no content.
void release_mapped(const std::shared_ptr<const void>& /*owner*/, std::span<const std::uint8_t> bytes) {
    VirtualUnlock(const_cast<std::uint8_t*>(bytes.data()), bytes.size());
}

std::optional<std::size_t> stack_room() {
    ULONG_PTR lowest = 0;
    ULONG_PTR highest = 0;
    GetCurrentThreadStackLimits(&lowest, &highest);
    const std::size_t room = reinterpret_cast<ULONG_PTR>(&lowest) - lowest;
    return room < highest - lowest ? std::optional(room) : std::nullopt;
}

bool has_room(std::size_t size) {
    void* const block = VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return block != nullptr && VirtualFree(block, 0, MEM_RELEASE) != 0;
}

}  // namespace urtext::platform
