#pragma once

#include "scene/building.hpp"
#include "urtext/xna/material.hpp"

namespace urtext::xna {

/// Its texture is added to `images`.
scene::Material scene_material(const Material& material, scene::ImageTable& images);

}  // namespace urtext::xna
