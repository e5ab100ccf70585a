#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>

namespace urtext {

/// A size or an index that was worked out in 64 bits, as all must be that a file can make overflow. Where
/// size_t has 32, one that does not fit is more than memory holds.
constexpr std::size_t to_size(std::integral auto number) {
    if constexpr (sizeof number > sizeof(std::size_t)) {
        if (static_cast<std::uint64_t>(number) > SIZE_MAX) throw std::bad_alloc();
    }
    return static_cast<std::size_t>(number);
}

}  // namespace urtext
