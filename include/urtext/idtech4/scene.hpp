// id Tech 4 levels as scenes, in metres and with y up. A scene keeps alive what it shares with its level,
// which must be as load_level() returned it. Any number of threads may convert one level. What is missing is
// a warning of the scene.
#pragma once

#include "urtext/idtech4/level.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::idtech4 {

/// The areas, and a node for each entity with its model at rest. A level that was never compiled shows its
/// brushes and patches. A material keeps its diffuse image.
[[nodiscard]] Result<scene::Scene> to_scene(const Level& level, std::string_view entity_filter = {});

/// The polygons of the level's collision and of its models', placed. Fails if it has none.
[[nodiscard]] Result<scene::Scene> collision_scene(const Level& level, std::string_view entity_filter = {});

}  // namespace urtext::idtech4
