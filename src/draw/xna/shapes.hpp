// What an effect is drawn on. Vertices have a position, texture coordinates, a normal, a tangent and a
// binormal.
#pragma once

#include "urtext/draw/xna_device.hpp"

namespace urtext::draw {

/// Over all of clip space at depth 0.5, with u and v from its top left, and moved by so much.
DrawCall quad_call(float right = 0, float up = 0);
/// Of radius 1, with its poles on y.
DrawCall sphere_call();

}  // namespace urtext::draw
