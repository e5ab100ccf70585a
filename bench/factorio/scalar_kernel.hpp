#pragma once

#include <span>

#include "factorio/noise/tables.hpp"
#include "urtext/factorio/settings.hpp"

namespace urtext::bench {

/// The yardstick: the game's point kernel as the fastest other ports have it, a value at a time with its
/// tables made beforehand. Positions times `scale` must fit an int.
void scalar_basis_noise(const factorio::NoiseTables& tables, std::uint8_t salt, float scale,
                        std::span<const factorio::Point> points, std::span<float> values);

}  // namespace urtext::bench
