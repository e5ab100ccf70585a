#pragma once

#include <array>
#include <bit>

#include "urtext/core/bytes.hpp"

namespace urtext {

/// Width and height.
using Sides = std::array<std::int32_t, 2>;

/// Shrinks RGBA texels as id's engines do: each new one is the mean of four samples, taken at 1/4 and 3/4 of
/// its width and height, rounded down. Halving even sides so gives their next mipmap.
Blob resampled(Bytes texels, const Sides& from, const Sides& to);

inline Sides halved(const Sides& sides) {
    return {sides[0] > 1 ? sides[0] / 2 : 1, sides[1] > 1 ? sides[1] / 2 : 1};
}

/// To powers of two.
inline Sides rounded_down(const Sides& sides) {
    const auto power = [](std::uint32_t side) { return static_cast<std::int32_t>(std::bit_floor(side)); };
    return {power(sides[0]), power(sides[1])};
}

}  // namespace urtext
