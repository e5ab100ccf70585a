// The numbers through which a surface's seed reaches its expressions.
#pragma once

#include <span>

#include "urtext/factorio/settings.hpp"

namespace urtext::factorio {

/// The inputs are these variables, and then the x and y of each starting lake.
constexpr std::array<std::string_view, 3> seed_variables{"map_seed", "map_seed_small", "map_seed_normalized"};

inline std::array<double, seed_variables.size()> seed_variables_for(std::uint32_t seed) {
    return {1.0 * seed, 1.0 * (seed & 0xFFFF), seed * 0x1p-32};
}

/// One for each start. The game keeps them in whole numbers, so none is -0.
std::vector<Point> starting_lakes(std::uint32_t seed, std::span<const Point> starts);

}  // namespace urtext::factorio
