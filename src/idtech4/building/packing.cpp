#include "idtech4/building/packing.hpp"

namespace urtext::idtech4::building {

// A vertex stays if any edge ever named it.
std::vector<std::int32_t> Packer::add_edges(const Welder& welder, CmModel& model) {
    std::vector<std::int32_t> vertex_numbers(welder.vertices.size());
    std::vector<std::int32_t> numbers(welder.edges.size());
    model.vertices = {cm_.vertices.size(), 0};
    model.edges = {cm_.edges.size(), 0};
    cm_.vertices.reserve(welder.vertices.size());
    cm_.edges.reserve(welder.edges.size());
    for (const Welder::Edge& edge : welder.edges)
        vertex_numbers[edge.vertices[0]] = vertex_numbers[edge.vertices[1]] = 1;
    for (std::size_t i = 0; i < vertex_numbers.size(); ++i) {
        if (vertex_numbers[i] == 0) continue;
        vertex_numbers[i] = model.vertices.count++;
        cm_.vertices.push_back(welder.vertices[i]);
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const Welder::Edge& edge = welder.edges[i];
        if (i > 0 && edge.users == 0) continue;
        numbers[i] = model.edges.count++;
        cm_.edges.push_back({{vertex_numbers[edge.vertices[0]], vertex_numbers[edge.vertices[1]]},
                             static_cast<std::uint16_t>(edge.is_internal),
                             static_cast<std::uint16_t>(edge.users)});
    }
    return numbers;
}

std::vector<std::int32_t> Packer::add_lists(const Tree& tree, Range CmNode::* list, std::size_t item_count,
                                            Range nodes) {
    std::vector<std::int32_t> numbers(item_count, -1);
    std::vector<std::int32_t> order(item_count + 1);
    std::int32_t seen = 0;
    for (CmNode& node : nodes.of(cm_.nodes.items())) {
        const std::span<const std::int32_t> items = (node.*list).of(tree.members);
        (node.*list).first = cm_.node_members.size();
        for (const std::int32_t item : items) {
            const bool is_new = numbers[item] < 0;
            order[seen] = item;
            numbers[item] = is_new ? seen : numbers[item];
            seen += is_new ? 1 : 0;
            cm_.node_members.push_back(numbers[item]);
        }
    }
    order.resize(seen);
    return order;
}

void Packer::add(const Draft& draft, std::string_view name, std::int32_t primitive_count) {
    CmModel model{.name = cm_.names.add(name),
                  .primitive_count = primitive_number(primitive_count),
                  .nodes = cm_.nodes.append(draft.tree.nodes),
                  .polygons = {cm_.polygons.size()},
                  .brushes = {cm_.brushes.size()}};
    const std::vector<std::int32_t> edge_numbers = add_edges(draft.welder, model);
    cm_.node_members.reserve(draft.tree.members.size());
    cm_.polygons.reserve(draft.polygons.size());
    cm_.polygon_edges.reserve(draft.polygon_edges.size());
    cm_.brush_planes.reserve(draft.inward_planes.size());
    for (const std::int32_t item :
         add_lists(draft.tree, &CmNode::polygons, draft.polygons.size(), model.nodes)) {
        const Polygon& polygon = draft.polygons[item];
        const std::int32_t material = draft.material_of(polygon).name;
        if (material_numbers_[material] < 0)
            material_numbers_[material] = cm_.materials.add(names_[material]);
        cm_.polygons.push_back({.edges = {cm_.polygon_edges.size(), polygon.edges.count},
                                .plane = polygon.origin.plane,
                                .bounds = polygon.bounds,
                                .material = material_numbers_[material],
                                .primitive = primitive_number(polygon.origin.primitive)});
        for (const std::int32_t edge : draft.edges_of(polygon))
            cm_.polygon_edges.push_back(edge_numbers[std::abs(edge)] * (edge < 0 ? -1 : 1));
    }
    for (const std::int32_t item :
         add_lists(draft.tree, &CmNode::brushes, draft.brushes.size(), model.nodes)) {
        const CmBrush& brush = draft.brushes[item];
        cm_.brushes.push_back({{cm_.brush_planes.size(), brush.planes.count},
                               brush.bounds,
                               brush.contents,
                               primitive_number(brush.primitive)});
        for (const Quad plane : brush.planes.of(draft.inward_planes))
            cm_.brush_planes.push_back(plane_of(-plane));
    }
    model.polygons = cm_.polygons.since(model.polygons.first);
    model.brushes = cm_.brushes.since(model.brushes.first);
    cm_.add_model(model);
}

}  // namespace urtext::idtech4::building
