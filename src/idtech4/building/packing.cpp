#include "idtech4/building/packing.hpp"

#include "idtech4/collision/cm_builder.hpp"

namespace urtext::idtech4::building {
namespace {

std::int32_t count_of(const auto& items) {
    return static_cast<std::int32_t>(items.size());
}

/// Gives each edge's new number.
std::vector<std::int32_t> pack_edges(const Welder& welder, PackedModel& model) {
    model.vertices.reserve(welder.vertices.size());
    model.edges.reserve(welder.edges.size());
    std::vector<std::int32_t> vertex_numbers(welder.vertices.size());
    for (const Welder::Edge& edge : welder.edges) vertex_numbers[edge.vertices[0]] = vertex_numbers[edge.vertices[1]] = 1;
    for (std::size_t i = 0; i < vertex_numbers.size(); ++i) {
        if (std::exchange(vertex_numbers[i], count_of(model.vertices)) != 0) model.vertices.push_back(welder.vertices[i]);
    }
    std::vector<std::int32_t> numbers;
    numbers.reserve(welder.edges.size());
    for (const Welder::Edge& edge : welder.edges) {
        const bool stays = numbers.empty() || edge.users != 0;
        numbers.push_back(stays ? count_of(model.edges) : 0);
        if (stays)
            model.edges.push_back({{vertex_numbers[edge.vertices[0]], vertex_numbers[edge.vertices[1]]},
                                   static_cast<std::uint16_t>(edge.is_internal),
                                   static_cast<std::uint16_t>(edge.users)});
    }
    return numbers;
}

/// Copies one list of each node, numbering its items as they are first seen. `add` is given each new one.
void pack_lists(const Tree& from, Range CmNode::* list, std::size_t item_count, Tree& to, const auto& add) {
    std::vector<std::int32_t> numbers(item_count, -1);
    std::int32_t next = 0;
    for (CmNode& node : to.nodes) {
        const std::int32_t first = count_of(to.members);
        for (const std::int32_t item : (node.*list).of(from.members)) {
            if (numbers[item] < 0) {
                numbers[item] = next++;
                add(item);
            }
            to.members.push_back(numbers[item]);
        }
        (node.*list).first = first;
    }
}

}  // namespace

PackedModel::PackedModel(const Draft& draft) : tree{draft.tree.nodes, {}} {
    const std::vector<std::int32_t> edge_numbers = pack_edges(draft.welder, *this);
    tree.members.reserve(draft.tree.members.size());
    polygons.reserve(draft.polygons.size());
    polygon_edges.reserve(draft.polygon_edges.size());
    brushes.reserve(draft.brushes.size());
    brush_planes.reserve(draft.inward_planes.size());
    pack_lists(draft.tree, &CmNode::polygons, draft.polygons.size(), tree, [&](std::int32_t item) {
        const Polygon& polygon = draft.polygons[item];
        polygons.push_back({.edges = {count_of(polygon_edges), polygon.edges.count},
                            .plane = polygon.origin.plane,
                            .bounds = polygon.bounds,
                            .material = draft.material_of(polygon).name,
                            .primitive = std::abs(polygon.origin.primitive)});
        for (const std::int32_t edge : draft.edges_of(polygon))
            polygon_edges.push_back(edge < 0 ? -edge_numbers[-edge] : edge_numbers[edge]);
    });
    pack_lists(draft.tree, &CmNode::brushes, draft.brushes.size(), tree, [&](std::int32_t item) {
        brushes.emplace_back(draft.brushes[item]).planes.first = count_of(brush_planes);
        for (const Quad plane : draft.brushes[item].planes.of(draft.inward_planes)) brush_planes.push_back(plane_of(-plane));
    });
}

Cm cm_of(std::span<const std::optional<PackedModel>> models, const Names& materials, const DialectRules& rules) {
    CmBuilder cm;
    const std::int32_t numbers_primitives = rules.cm_version > 2 ? 1 : 0;
    for (const std::optional<PackedModel>& model : models) {
        CmModel made{cm.names.add(model->name),
                     numbers_primitives * model->primitive_count,
                     cm.vertices.append(model->vertices),
                     cm.edges.append(model->edges),
                     cm.nodes.append(model->tree.nodes),
                     cm.polygons.append(model->polygons),
                     cm.brushes.append(model->brushes)};
        const std::int32_t first_member = cm.node_members.append(model->tree.members).first;
        const std::int32_t first_edge = cm.polygon_edges.append(model->polygon_edges).first;
        const std::int32_t first_plane = cm.brush_planes.append(model->brush_planes).first;
        for (CmNode& node : made.nodes.of(cm.nodes.items())) {
            node.polygons.first += first_member;
            node.brushes.first += first_member;
        }
        for (CmPolygon& polygon : made.polygons.of(cm.polygons.items())) {
            polygon.edges.first += first_edge;
            polygon.material = cm.materials.intern(materials[polygon.material]);
            polygon.primitive *= numbers_primitives;
        }
        for (CmBrush& brush : made.brushes.of(cm.brushes.items())) {
            brush.planes.first += first_plane;
            brush.primitive *= numbers_primitives;
        }
        cm.add_model(made);
    }
    return cm.finish(rules.cm_version, 0);
}

}  // namespace urtext::idtech4::building
