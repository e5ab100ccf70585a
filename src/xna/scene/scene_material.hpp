#pragma once

#include "scene/building.hpp"
#include "urtext/xna/material.hpp"

namespace urtext::xna {

/// Its texture is added to the shelf.
scene::Material scene_material(const Material& material, scene::PictureShelf& shelf);

}  // namespace urtext::xna
