#include "idtech4/clip/model.hpp"

#include <numeric>

#include "core/array_builder.hpp"
#include "core/limits.hpp"
#include "idtech4/clip/shape.hpp"
#include "idtech4/collision/tree_order.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4::clip {
namespace {

void require_shallow(std::span<const CmNode> nodes) {
    std::vector<std::uint32_t> depths(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (depths[i] > limits::tree_depth)
            fail(ErrorCode::limit, {}, "the collision tree is deeper than {}, the limit", limits::tree_depth);
        if (nodes[i].axis >= 0) depths[i + 1] = depths[nodes[i].back] = depths[i] + 1;
    }
}

// The result depends on the order in which an edge's polygons are met.
void derive_edge_normals(Model& model) {
    std::vector<bool> seen(model.polygons.size());
    for (const std::int32_t node : back_first_order(model.nodes)) {
        for (const std::int32_t index : model.nodes[node].polygons.of(model.node_members)) {
            if (seen[index]) continue;
            seen[index] = true;
            const Vec3& facing = model.polygons[index].plane.normal;
            for (const std::int32_t number : model.edges_of(model.polygons[index])) {
                ModelEdge& edge = model.edge_shapes[std::abs(number)];
                const Vec3& tail = edge.ends[number < 0 ? 1 : 0];
                const Vec3& head = edge.ends[number < 0 ? 0 : 1];
                if (edge.normal == Vec3{} && model.edges[std::abs(number)].users == 1) {
                    edge.normal = normalised(cross(facing, tail - head));
                } else {
                    add_to_edge_normal(edge.normal, facing, head - tail);
                }
            }
        }
    }
}

/// One leaf, which lists the faces from last to first.
Cm cm_of(const Shape& shape) {
    std::vector<CmEdge> edges(1);
    for (const TraceModel::Edge& edge : shape.edges) edges.push_back({edge.vertices, 0, 2});
    std::vector<CmPolygon> polygons;
    std::vector<CmPlane> planes;
    ArrayBuilder<std::int32_t> polygon_edges;
    for (const TraceModel::Face& face : shape.faces) {
        polygons.push_back({polygon_edges.append(edges_of(face)), face.plane, face.bounds});
        planes.push_back(face.plane);
    }
    const auto all_of = [](const auto& items) { return Range{0, static_cast<std::int32_t>(items.size())}; };
    std::vector<std::int32_t> members(polygons.size());
    std::iota(members.rbegin(), members.rend(), 0);
    const Range brushes{0, shape.is_convex ? 1 : 0};
    NamesBuilder names;
    names.add("_tracemodel");
    const Names name = names.finish();
    return {.names = name,
            .materials = name,
            .models = std::vector{CmModel{.vertices = all_of(shape.vertices),
                                          .edges = all_of(edges),
                                          .nodes = {0, 1},
                                          .polygons = all_of(polygons),
                                          .brushes = brushes,
                                          .bounds = shape.bounds}},
            .vertices = shape.vertices,
            .edges = edges,
            .nodes = std::vector{CmNode{.polygons = all_of(members),
                                        .brushes = {all_of(members).count - 1, brushes.count}}},
            .polygons = polygons,
            .brushes = std::vector{CmBrush{all_of(planes), shape.bounds, ~0U}},
            .polygon_edges = polygon_edges.finish(),
            .brush_planes = planes,
            .node_members = members};
}

}  // namespace

Model::Model(const Cm& cm, const CmModel& model, const Materials& all_materials, const DialectRules& dialect)
    : name(cm.names[model.name]),
      bounds(model.bounds),
      vertices(model.vertices.of(cm.vertices)),
      edges(model.edges.of(cm.edges)),
      nodes(model.nodes.of(cm.nodes)),
      polygons(model.polygons.of(cm.polygons)),
      brushes(model.brushes.of(cm.brushes)),
      polygon_edges(cm.polygon_edges),
      node_members(cm.node_members),
      brush_planes(cm.brush_planes),
      materials(all_materials),
      rules(dialect) {
    static constexpr std::array<CmNode, 1> lone_leaf{};
    if (nodes.empty()) nodes = lone_leaf;
    require_shallow(nodes);
    if (vertices.empty()) edges = {};
    edge_shapes.reserve(edges.size());
    for (const CmEdge& edge : edges) {
        const std::array ends{vertices[edge.vertices[0]], vertices[edge.vertices[1]]};
        edge_shapes.push_back({line_through(ends[0], ends[1]), ends, {}});
    }
    derive_edge_normals(*this);
}

std::shared_ptr<const Models> models_of(const Cm& cm, const Declarations& declarations,
                                        const CollisionOptions& options) {
    if (cm.models.empty()) fail(ErrorCode::unsupported, {}, "there is no collision model in it");
    require_readable(declarations.warnings());
    const auto all = std::make_shared<Models>(Models{cm});
    for (std::size_t i = 0; i < cm.materials.size(); ++i) {
        const Material material = declarations.material(cm.materials[i], all->warnings);
        all->materials.names.push_back(declaration_name(cm.materials[i]));
        all->materials.contents.push_back(material.contents);
        all->materials.types.add(material, declarations, all->warnings);
    }
    all->models.reserve(cm.models.size());
    for (const CmModel& model : cm.models) {
        Model& made =
            all->models.emplace_back(all->cm, model, all->materials, rules_of(declarations.dialect()));
        if (!options.plain) made.tuned = TunedLayout::of(made);
    }
    return all;
}

std::shared_ptr<const Models> models_of(const TraceModel& shape, const CollisionOptions& options) {
    const auto all = std::make_shared<Models>(Models{cm_of(Shape::of(shape))});
    all->materials.names.emplace_back(all->cm.materials[0]);
    all->materials.contents.push_back(~0U);
    Model& model =
        all->models.emplace_back(all->cm, all->cm.models[0], all->materials, rules_of(Dialect::doom3));
    model.is_convex = shape.is_convex();
    for (std::size_t i = 0; i < shape.edges().size(); ++i)
        model.edge_shapes[i + 1].normal = shape.edges()[i].normal;
    if (!options.plain) model.tuned = TunedLayout::of(model);
    return all;
}

}  // namespace urtext::idtech4::clip
