#pragma once

#include "urtext/quake3/level.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::quake3 {

/// For the lights that the map's compiler has left among the entities. Node i of `made` is entity i.
void add_lights(scene::Scene& made, const Level& level);

}  // namespace urtext::quake3
