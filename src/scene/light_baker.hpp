#pragma once

#include <span>

#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// A primitive without morphs or influences, and its lightmap if it has one and coordinates for that.
struct LitPrimitive {
    Primitive* primitive;
    const Image* lightmap;
};

/// Multiplies the vertices' colours by the lightmaps, after dividing triangles where their corners alone
/// would miss too much of those. An edge is divided in all the primitives that have it, so no crack opens.
/// Dividing stops early when `spare_triangles` runs out.
void bake_lightmaps(std::span<const LitPrimitive> primitives, std::int64_t& spare_triangles);

}  // namespace urtext::scene
