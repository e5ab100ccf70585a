// A patch collides as a set of facets: flat quads or triangles, each a thin convex solid between its surface
// plane and its borders. The first borders are its edges. Bevels follow, so that a box is stopped near the
// facet and not where the expanded planes would meet. The last border is the facet's back.
#pragma once

#include "quake3/collision/patch_grid.hpp"
#include "quake3/collision/patch_planes.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3::collision {

struct Facet {
    std::int32_t surface = 0;
    Range borders;
};

struct PatchShape {
    Bounds bounds;
    Array<PatchPlane> planes;
    Array<Facet> facets;
    Array<Border> borders;

    /// The border's plane, facing out of its facet.
    PatchPlane outward(Border border) const {
        return border.inward != 0 ? planes[border.plane].flipped() : planes[border.plane];
    }
};

PatchShape build_facets(const PatchGrid& grid);

}  // namespace urtext::quake3::collision
