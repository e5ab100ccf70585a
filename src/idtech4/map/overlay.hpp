#pragma once

#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4 {

/// What follows a level's name in that of its overlay.
constexpr std::string_view overlay_ending = "_extra_ents.map";

/// Each of the overlay's entities changes the keys of the map's one of its name, or else is added.
Map with_overlay(Map map, const Map& overlay);

}  // namespace urtext::idtech4
