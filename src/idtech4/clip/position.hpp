// The engine's rules for a body that stands still.
#pragma once

#include "idtech4/clip/query.hpp"

namespace urtext::idtech4::clip {

inline bool is_behind_all(const Vec3& point, std::span<const CmPlane> planes) {
    return std::ranges::none_of(planes, [&](const CmPlane& plane) { return height_over(plane, point) >= 0; });
}

/// The first of those that the point is least far behind.
CmPlane nearest_plane(const Vec3& point, const auto& planes, std::size_t count) {
    CmPlane nearest;
    float highest = -INFINITY;
    for (std::size_t i = 0; i < count; ++i) {
        const float height = height_over(planes[i], point);
        if (!(height > highest)) continue;
        highest = height;
        nearest = planes[i];
    }
    return nearest;
}

inline Hit hit_in_brush(const CmBrush& brush, const CmPlane& plane, std::int32_t vertex, const Vec3& place) {
    return {.kind = HitKind::shape_vertex,
            .contents = brush.contents,
            .normal = plane.normal,
            .dist = plane.distance,
            .point = place,
            .shape_feature = vertex};
}

/// For a vertex of the model within the shape, or an edge of it that goes through a face.
inline Hit hit_on_shape(const Model& model, std::int32_t polygon, HitKind kind, const CmPlane& face,
                        const Vec3& place, std::array<std::int32_t, 2> features) {
    Hit hit = model.hit_on(polygon, kind, flipped(face));
    hit.point = place;
    hit.model_feature = features[0];
    hit.shape_feature = features[1];
    return hit;
}

/// Those of the first of a leaf's brushes that holds the point.
inline std::uint32_t contents_among(const Model& model, Range brushes, const Vec3& point) {
    for (const std::int32_t index : brushes.of(model.node_members)) {
        const CmBrush& brush = model.brushes[index];
        if (holds(brush.bounds, point) && is_behind_all(point, brush.planes.of(model.brush_planes)))
            return brush.contents;
    }
    return 0;
}

}  // namespace urtext::idtech4::clip
