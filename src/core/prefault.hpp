#pragma once

#include <cstddef>

namespace urtext {

constexpr std::size_t smallest_prefaulted = std::size_t{64} << 10;

/// Has the system supply the pages of a block that is about to be filled in one call, and not in a fault for
/// each. It does no more than the first 32 MiB, in case a file has lied about a size.
void prefault(void* block, std::size_t size);

}  // namespace urtext
