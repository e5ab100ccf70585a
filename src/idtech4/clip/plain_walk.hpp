// What the plain queries share.
#pragma once

#include <unordered_set>

#include "idtech4/clip/plain.hpp"

namespace urtext::idtech4::clip::plain {

/// The engine stamps what it has tested into the model. Here the stamps belong to the query.
using Marks = std::unordered_set<std::int32_t>;

/// A shape in the model's space. A point is one vertex.
struct PlacedShape {
    explicit PlacedShape(const Query& query) : shape(query.shape) {
        if (shape == nullptr) {
            vertices = {query.centre_at(query.shift)};
            return;
        }
        for (const Vec3& vertex : shape->vertices) vertices.push_back(query.placed(vertex));
        const bool turns = query.is_body_turned || query.is_model_turned;
        for (const TraceModel::Face& face : shape->faces)
            normals.push_back(turns ? turned(face.plane.normal, query.whole_turn()) : face.plane.normal);
    }

    CmPlane plane_of(std::size_t face) const {
        return plane_through(vertices[shape->anchor_of(shape->faces[face])], normals[face]);
    }

    std::array<Vec3, 2> ends_of(std::int32_t edge) const {
        return {vertices[shape->edge(edge).vertices[0]], vertices[shape->edge(edge).vertices[1]]};
    }

    Line line_of(std::int32_t edge) const { return line_through(ends_of(edge)[0], ends_of(edge)[1]); }
    std::int32_t edge_count() const {
        return shape == nullptr ? 0 : static_cast<std::int32_t>(shape->edges.size());
    }
    std::int32_t face_count() const { return static_cast<std::int32_t>(normals.size()); }
    std::int32_t vertex_count() const { return static_cast<std::int32_t>(vertices.size()); }

    const Shape* shape;
    std::vector<Vec3> vertices;
    std::vector<Vec3> normals;
};

/// Has `test` visit each node near the stretch, the nearest first, and leaves out all from its horizon() on.
void walk(const Model& model, const Vec3& extent, auto& test, const Stretch& stretch,
          std::int32_t index = 0) {
    if (test.horizon() <= stretch.from) return;
    const CmNode& node = model.nodes[index];
    test.visit(node);
    if (node.axis < 0) return;
    const float first = stretch.start[node.axis] - node.distance;
    const float last = stretch.end[node.axis] - node.distance;
    const float reach = extent[node.axis];
    if (first >= reach && last >= reach) return walk(model, extent, test, stretch, index + 1);
    if (first < -reach && last < -reach) return walk(model, extent, test, stretch, node.back);
    const Crossing crossing(first, last, reach);
    walk(model, extent, test, stretch.until(crossing.leaves), crossing.is_back_near ? node.back : index + 1);
    walk(model, extent, test, stretch.after(crossing.enters), crossing.is_back_near ? index + 1 : node.back);
}

/// Marks a polygon's edges, and calls `test` for each new vertex of those that can be hit.
void for_new_vertices(const Model& model, const CmPolygon& polygon, Marks& edges, Marks& vertices,
                      const auto& test) {
    for (const std::int32_t number : model.edges_of(polygon)) {
        const CmEdge& edge = model.edges[std::abs(number)];
        if (!edges.insert(std::abs(number)).second || edge.internal != 0) continue;
        for (const std::int32_t vertex :
             {edge.vertices[number < 0 ? 1 : 0], edge.vertices[number < 0 ? 0 : 1]}) {
            if (vertices.insert(vertex).second) test(vertex);
        }
    }
}

}  // namespace urtext::idtech4::clip::plain
