#include <cstring>

#include <pthread.h>
#include <sys/mman.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#endif

#include "platform/platform.hpp"

namespace urtext::platform {
namespace {

struct Stack {
    void* lowest = nullptr;
    std::size_t size = 0;
};

Stack find_stack() {
    Stack stack;
#ifdef __APPLE__
    stack.size = pthread_get_stacksize_np(pthread_self());
    stack.lowest = static_cast<char*>(pthread_get_stackaddr_np(pthread_self())) - stack.size;
#elif defined(__linux__)
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack.lowest, &stack.size);
        pthread_attr_destroy(&attributes);
    }
#endif
    return stack;
}

}  // namespace

std::optional<std::size_t> stack_room() {
    // For the main thread, glibc reads a file to find it.
    thread_local const Stack stack = find_stack();
    const std::size_t room = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) -
                             reinterpret_cast<std::uintptr_t>(stack.lowest);
    return room < stack.size ? std::optional(room) : std::nullopt;
}

Pages::Pages(std::size_t size) : size_(size) {
    void* const address =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) throw std::bad_alloc();
    start_ = {address, [size](void* start) { munmap(start, size); }};
}

void Pages::clear() const {
#ifdef __linux__  // No other system promises zeros after this call.
    if (madvise(data(), size_, MADV_DONTNEED) == 0) return;
#endif
    std::memset(data(), 0, size_);
}

bool Pages::make_executable() const {
    return mprotect(data(), size_, PROT_READ | PROT_EXEC) == 0;
}

void prefault([[maybe_unused]] void* block, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older headers lack.
    const std::size_t to_page = -reinterpret_cast<std::uintptr_t>(block) % 4096;
    if (size > to_page) madvise(static_cast<char*>(block) + to_page, size - to_page, populate_write);
#endif
}

// The block is never touched, and so costs only the two calls.
bool has_room(std::size_t size) {
#ifdef __EMSCRIPTEN__
    // There mmap() fills the block, and memory never shrinks. What is free within it is not counted.
    return size <= emscripten_get_heap_max() - *emscripten_get_sbrk_ptr();
#else
    void* const block = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED && munmap(block, size) == 0;
#endif
}

}  // namespace urtext::platform
