#include "quake3/collision/polygon.hpp"

#include <algorithm>

#include "quake3/plane.hpp"

namespace urtext::quake3::collision {
namespace {

constexpr float on_plane = 0.1f;

Vec3 crossing(const Vec3& a, const Vec3& b, float side_a, float side_b, const PatchPlane& plane) {
    Vec3 point = lerp(a, b, side_a / (side_a - side_b));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (plane.normal[axis] == 1) point[axis] = plane.dist;
        if (plane.normal[axis] == -1) point[axis] = -plane.dist;
    }
    return point;
}

}  // namespace

Polygon polygon_on(const PatchPlane& plane) {
    const Vec3& normal = plane.normal;
    const bool level = std::abs(normal[2]) > std::abs(normal[0]) && std::abs(normal[2]) > std::abs(normal[1]);
    Vec3 up = level ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    up = up + normal * -dot(up, normal);
    normalise(up);
    const Vec3 right = cross(up, normal) * world_reach;
    up = up * world_reach;
    const Vec3 centre = normal * plane.dist;
    return {centre - right + up, centre + right + up, centre + right - up, centre - right - up};
}

bool reaches_front(const Polygon& polygon, const PatchPlane& plane) {
    return std::ranges::any_of(polygon, [&](const Vec3& point) { return side_of(plane, point) > on_plane; });
}

Polygon cut(const Polygon& polygon, const PatchPlane& plane) {
    if (!reaches_front(polygon, plane)) return {};
    Polygon kept;
    kept.reserve(polygon.size() + 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& a = polygon[i];
        const Vec3& b = polygon[(i + 1) % polygon.size()];
        const float side_a = side_of(plane, a);
        const float side_b = side_of(plane, b);
        if (!(side_a < -on_plane)) kept.push_back(a);
        if ((side_a > on_plane && side_b < -on_plane) || (side_a < -on_plane && side_b > on_plane)) {
            kept.push_back(crossing(a, b, side_a, side_b, plane));
        }
    }
    return kept;
}

Bounds bounds_of(const std::vector<Vec3>& points) {
    Bounds bounds{points[0], points[0]};
    for (const Vec3& point : points) include(bounds, {point, point});
    return bounds;
}

}  // namespace urtext::quake3::collision
