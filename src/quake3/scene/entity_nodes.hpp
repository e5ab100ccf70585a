#pragma once

#include "urtext/quake3/scene.hpp"

namespace urtext::quake3 {

/// A scene with a node for each entity, and mesh i for model i, without triangles. Node 0 is the world.
scene::Scene scene_of_entities(const Level& level);

}  // namespace urtext::quake3
