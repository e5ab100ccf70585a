// Walking in an id Tech 4 level, for a first-person camera.
#pragma once

#include "urtext/core/walker.hpp"
#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// The models of the solid "func_" entities are obstacles too. Fails if the level has no collision.
[[nodiscard]] Result<BoxWalker> walker_in(const Level& level, std::string_view entity_filter = {});

}  // namespace urtext::idtech4
