// id Tech 4 levels as scenes, in metres and with y up. A scene keeps alive what it shares with its level,
// which must be as load_level() returned it. Any number of threads may convert one level. What is missing is
// a warning of the scene.
#pragma once

#include "urtext/idtech4/level.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::idtech4 {

/// The areas, a node for each entity with its model posed, lights, and a camera. A level that was never
/// compiled shows its brushes and patches. If it `is_animated`, characters have skins and their animations.
[[nodiscard]] Result<scene::Scene> to_scene(const Level& level, std::string_view entity_filter = {},
                                            bool is_animated = false);

/// The polygons of the level's collision and of its models', placed. Fails if it has none.
[[nodiscard]] Result<scene::Scene> collision_scene(const Level& level, std::string_view entity_filter = {});

}  // namespace urtext::idtech4
