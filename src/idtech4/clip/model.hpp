#pragma once

#include <optional>

#include "idtech4/clip/lines.hpp"
#include "idtech4/clip/material_types.hpp"
#include "idtech4/clip/tuned_layout.hpp"
#include "urtext/idtech4/collision.hpp"

namespace urtext::idtech4::clip {

/// By a Cm's numbers for them.
struct Materials {
    std::vector<std::string> names;
    std::vector<std::uint32_t> contents;
    MaterialTypes types = {};
};

/// An edge with all that a query asks of it.
struct ModelEdge {
    Line line;  ///< From the first end to the second.
    std::array<Vec3, 2> ends;
    Vec3 normal;
};

/// One model of a Cm, with what the engine derives after loading it.
struct Model {
    /// `cm` must outlive it. Throws a Failure.
    Model(const Cm& cm, const CmModel& model, const Materials& all_materials, const DialectRules& dialect);

    std::span<const std::int32_t> edges_of(const CmPolygon& polygon) const {
        return polygon.edges.of(polygon_edges);
    }

    std::uint32_t contents_of(const CmPolygon& polygon) const { return materials.contents[polygon.material]; }

    /// A hit that is ready but for its place and its features.
    Hit hit_on(std::int32_t polygon, HitKind kind, const CmPlane& plane) const {
        return {.kind = kind,
                .contents = contents_of(polygons[polygon]),
                .normal = plane.normal,
                .dist = plane.distance,
                .polygon = polygon,
                .material = polygons[polygon].material};
    }

    /// One that has the polygon as its feature.
    Hit hit_on_face(std::int32_t polygon, HitKind kind, const Vec3& point, std::int32_t shape_feature) const {
        Hit hit = hit_on(polygon, kind, polygons[polygon].plane);
        hit.point = point;
        hit.model_feature = polygon + rules.first_polygon_number;
        hit.shape_feature = shape_feature;
        hit.names_polygon = true;
        return hit;
    }

    std::string_view name;
    Bounds bounds;
    std::span<const Vec3> vertices;
    std::span<const CmEdge> edges;
    std::span<const CmNode> nodes;
    std::span<const CmPolygon> polygons;
    std::span<const CmBrush> brushes;
    std::span<const std::int32_t> polygon_edges, node_members;
    std::span<const CmPlane> brush_planes;
    const Materials& materials;
    const DialectRules& rules;
    std::vector<ModelEdge> edge_shapes;
    bool is_convex = false;
    std::optional<TunedLayout> tuned;
};

/// What the models of one map share.
struct Models {
    Cm cm;
    Materials materials;
    std::vector<Model> models = {};
    Warnings warnings = {};
};

/// Throws a Failure.
std::shared_ptr<const Models> models_of(const Cm& cm, const Declarations& declarations,
                                        const CollisionOptions& options);
std::shared_ptr<const Models> models_of(const TraceModel& shape, const CollisionOptions& options);

}  // namespace urtext::idtech4::clip
