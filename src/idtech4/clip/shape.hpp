#pragma once

#include "urtext/idtech4/trace_model.hpp"

namespace urtext::idtech4::clip {

/// Of a shape's vertices, edges or faces, so that a set of them fits in a word.
constexpr std::size_t most_features = 32;
constexpr std::size_t most_faces = 16;

/// A bit for each vertex, edge or face. Edge 1 has the lowest.
using FeatureSet = std::uint32_t;

constexpr FeatureSet first_features(std::size_t count) {
    return static_cast<FeatureSet>((std::uint64_t{1} << count) - 1);
}

/// A vector for each feature, axis by axis.
struct alignas(64) Columns {
    std::array<std::array<float, most_features>, 3> axes;

    Vec3 operator[](std::size_t index) const { return {axes[0][index], axes[1][index], axes[2][index]}; }
};

/// A shape as the tuned code reads it. Rows past the last feature repeat the first.
struct ShapeColumns {
    Columns vertices, tails, heads, normals;
    Columns anchors;  ///< For each face, the vertex that its plane is put through.
    std::array<FeatureSet, most_features> face_vertices, face_edges, face_backward_edges;
    /// For each four vertices and each subset of them, the edges that have just one end in it, and any end.
    std::array<std::array<FeatureSet, 16>, most_features / 4> edges_leaving, edges_touching;
    /// The same for faces: all their vertices and edges.
    std::array<std::array<FeatureSet, 16>, most_faces / 4> vertices_around, edges_around;
};

struct Shape {
    static const Shape& of(const TraceModel& model) { return *model.shape_; }
    static TraceModel as_model(std::shared_ptr<const Shape> shape) { return TraceModel(std::move(shape)); }

    const TraceModel::Edge& edge(std::int32_t number) const { return edges[std::abs(number) - 1]; }
    std::int32_t tail_of(std::int32_t number) const { return edge(number).vertices[number < 0 ? 1 : 0]; }
    std::int32_t anchor_of(const TraceModel::Face& face) const { return edge(face.edges[0]).vertices[0]; }

    std::vector<Vec3> vertices;
    std::vector<TraceModel::Edge> edges;
    std::vector<TraceModel::Face> faces;
    Bounds bounds;
    Vec3 centre{};
    bool is_convex = true;
    bool is_point = false;
    ShapeColumns columns{};
};

inline std::span<const std::int32_t> edges_of(const TraceModel::Face& face) {
    return std::span(face.edges).first(face.edge_count);
}

/// Takes one more polygon into an edge's normal, which starts as zero. `along` is the edge as that polygon
/// runs.
void add_to_edge_normal(Vec3& normal, const Vec3& polygon_normal, const Vec3& along);

}  // namespace urtext::idtech4::clip
