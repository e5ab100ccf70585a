#pragma once

#include "core/vector_math.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3 {

constexpr std::uint8_t non_axial = 3;

/// The normal's length is not checked: (1, -2, 3) counts as axial and (-1, 0, 0) does not.
constexpr Plane make_plane(const Vec3& normal, float dist) {
    Plane plane{normal, dist, non_axial, 0};
    for (std::uint8_t axis = 3; axis-- > 0;) {
        if (normal[axis] == 1) plane.type = axis;
        if (normal[axis] < 0) plane.signbits |= static_cast<std::uint8_t>(1 << axis);
    }
    return plane;
}

/// How far `point` lies in front of any plane with a `normal` and a `dist`.
template <class AnyPlane>
constexpr float side_of(const AnyPlane& plane, const Vec3& point) {
    return dot(point, plane.normal) - plane.dist;
}

/// side_of() as the BSP tree computes it, with a shortcut for axial planes.
constexpr float node_side_of(const Plane& plane, const Vec3& point) {
    return plane.type < non_axial ? point[plane.type] - plane.dist : side_of(plane, point);
}

}  // namespace urtext::quake3
