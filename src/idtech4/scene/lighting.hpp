// A level's lights as glTF can have them. The engine's fill a box or a pyramid, by two images, and add up as
// displayed levels. glTF's fall off with the square of the distance, and add up linearly.
#pragma once

#include "idtech4/drawing/lights.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::idtech4 {

/// Gives the instance's node, or a new one under it, its light. An ambient light has none.
void add_light(scene::Scene& made, std::int32_t node, const Instance& instance, MaterialCache& materials);

/// By a material's name, the mean level that ambient lights give its surfaces, from 0 to 1. Those in the dark
/// are left out.
std::map<std::string, float> ambience_of(const Layout& layout, MaterialCache& materials);

}  // namespace urtext::idtech4
