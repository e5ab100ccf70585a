#pragma once

#include "urtext/xna/glsl.hpp"

namespace urtext::xna {

/// As to_program() in GLSL 3.30, for triangles under a point filter. Exactly between two texels, real XNA's
/// screenshots show the one toward the triangle's middle. A geometry shader breaks the tie that way.
GlslProgram to_point_filtered_program(const GlslShader& vertex, const GlslShader& pixel);

}  // namespace urtext::xna
