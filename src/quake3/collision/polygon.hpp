#pragma once

#include <vector>

#include "quake3/collision/patch_planes.hpp"

namespace urtext::quake3::collision {

/// A convex outline; the engine calls it a winding.
using Polygon = std::vector<Vec3>;

/// How far the engine takes the world to reach.
constexpr float world_reach = 65535;

/// A square on the plane that covers the world.
Polygon polygon_on(const PatchPlane& plane);

/// Whether cut() would leave anything.
bool reaches_front(const Polygon& polygon, const PatchPlane& plane);

/// What lies in front of the plane.
Polygon cut(const Polygon& polygon, const PatchPlane& plane);

/// `points` must not be empty.
Bounds bounds_of(const std::vector<Vec3>& points);

}  // namespace urtext::quake3::collision
