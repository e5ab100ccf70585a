#pragma once

#include <algorithm>

#include "platform/platform.hpp"

namespace urtext {

constexpr std::size_t smallest_prefaulted = std::size_t{64} << 10;

/// Speeds up a block that is about to be filled. Only the first 32 MiB, in case a file has lied about a size.
inline void prefault(void* block, std::size_t size) {
    if (size >= smallest_prefaulted) platform::prefault(block, std::min(size, std::size_t{32} << 20));
}

}  // namespace urtext
