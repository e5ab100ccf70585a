#pragma once

#include "quake3/dialects.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3 {

/// What the program has against one thing in a map that parse_bsp() takes, if anything.
using MapRule = std::optional<Warning> (*)(const Bsp& bsp, const DialectRules& rules);

std::span<const MapRule> map_rules();

}  // namespace urtext::quake3
