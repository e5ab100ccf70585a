#pragma once

#include <cstddef>
#include <functional>

namespace urtext::bench {

/// The most bytes that `work` holds at once through operator new. The kernel's count of resident pages is too
/// coarse for small files. For a program with one thread.
std::size_t peak_heap_bytes_of(const std::function<void()>& work);

}  // namespace urtext::bench
