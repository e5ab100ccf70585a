#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace urtext::idtech4 {

/// For each point, the number of the one that the engine uses in its place: an earlier point that was itself
/// kept and is within `tolerance` on every axis, or else its own.
template <std::size_t Size>
std::vector<std::int32_t> weld(std::span<const std::array<float, Size>> points, float tolerance);

}  // namespace urtext::idtech4
