// Planes and boxes, for building collision and for queries. The order of operations is part of each result.
#pragma once

#include "idtech4/arithmetic.hpp"
#include "urtext/idtech4/cm.hpp"

namespace urtext::idtech4 {

/// The engine's box of no points, which any point replaces.
constexpr Bounds no_bounds{{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}};

constexpr void include_point(Bounds& bounds, const Vec3& point) {
    include(bounds, {point, point});
}

constexpr bool holds(const Bounds& bounds, const Vec3& point) {
    return touches(bounds, {point, point});
}

constexpr float height_over(const CmPlane& plane, const Vec3& point) {
    return dot(plane.normal, point) - plane.distance;
}

constexpr CmPlane plane_through(const Vec3& point, const Vec3& normal) {
    return {normal, dot(normal, point)};
}

constexpr CmPlane flipped(const CmPlane& plane) {
    return {-plane.normal, -plane.distance};
}

/// How near to a plane or a vertex counts as on it.
constexpr float thickness = 0.1f;

enum class Side { front, back, on, across };

/// A box as the engine compares it with planes.
class CentredBox {
public:
    CentredBox() = default;
    explicit CentredBox(const Bounds& bounds)
        : centre(midpoint(bounds.mins, bounds.maxs)), half(bounds.maxs - centre) {}

    /// Never Side::on.
    Side side_of(const CmPlane& plane) const {
        const float height = height_over(plane, centre);
        const float radius = radius_along(plane.normal);
        if (height - radius > thickness) return Side::front;
        return height + radius < -thickness ? Side::back : Side::across;
    }

    /// Whether the plane passes it at more than a distance that is not negative.
    bool is_beyond(const CmPlane& plane, float distance) const {
        return std::abs(height_over(plane, centre)) - radius_along(plane.normal) > distance;
    }

    Vec3 centre, half;

private:
    float radius_along(const Vec3& normal) const {
        return std::abs(half[0] * normal[0]) + std::abs(half[1] * normal[1]) + std::abs(half[2] * normal[2]);
    }
};

}  // namespace urtext::idtech4
