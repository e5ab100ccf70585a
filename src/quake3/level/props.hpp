#pragma once

#include "quake3/level/model_loader.hpp"

namespace urtext::quake3 {

/// The items of a free-for-all game as they stand once all have appeared, and the entities' second models.
/// `level` has its entities and its collision.
std::vector<Prop> place_props(const Level& level, std::span<const Item> items, ModelLoader& models);

/// The level's own, and one if it has items that cannot be shown.
Warnings warnings_for_showing(const Level& level);

}  // namespace urtext::quake3
