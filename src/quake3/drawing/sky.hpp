// A sky is a box around the eye, and a layer of clouds that curves like the Earth.
#pragma once

#include "quake3/drawing/world.hpp"

namespace urtext::quake3 {

/// The face that shows Material::Sky's image of that index.
DrawSurface sky_face(std::size_t index, const Vec3& eye, float distance);

/// On all faces but the lowest.
DrawSurface cloud_layer(float height, const Vec3& eye, float distance);

}  // namespace urtext::quake3
