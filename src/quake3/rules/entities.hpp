#pragma once

#include <functional>

#include "urtext/quake3/collision.hpp"

namespace urtext::quake3 {

/// What the stock game refuses in a map's entities, or warns of, in any type of game. `map_name` has no
/// folder. `is_mods_class` says whether the game's own module knows a class. Throws a Failure if their text
/// cannot be read.
Warnings entity_faults(const Bsp& bsp, const CollisionMap& collision, std::string_view map_name,
                       const std::function<bool(std::string_view)>& is_mods_class);

}  // namespace urtext::quake3
