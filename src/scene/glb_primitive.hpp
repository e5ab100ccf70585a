#pragma once

#include "scene/glb_file.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// Adds its accessors to the file. `material` may be null, and `primitive` must have triangles.
Record write_primitive(GlbFile& file, const Primitive& primitive, const Material* material);

}  // namespace urtext::scene
