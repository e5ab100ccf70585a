#include "idtech4/clip/tuned_layout.hpp"

#include "idtech4/clip/model.hpp"

namespace urtext::idtech4::clip {
namespace {

bool is_tame(const Model& model) {
    const auto is_tame_plane = [](const CmPlane& plane) {
        return clip::is_tame(plane.normal) && std::abs(plane.distance) <= tame_limit;
    };
    return std::ranges::all_of(model.vertices, clip::is_tame) &&
           std::ranges::all_of(model.nodes,
                               [](const CmNode& node) { return std::abs(node.distance) <= tame_limit; }) &&
           std::ranges::all_of(model.polygons,
                               [&](const CmPolygon& polygon) {
                                   return is_tame_plane(polygon.plane) &&
                                          clip::is_tame(polygon.bounds.mins) &&
                                          clip::is_tame(polygon.bounds.maxs) &&
                                          std::cmp_less_equal(polygon.edges.count, most_tuned_sides);
                               }) &&
           std::ranges::all_of(model.brushes, [&](const CmBrush& brush) {
               return std::ranges::all_of(brush.planes.of(model.brush_planes), is_tame_plane);
           });
}

BoxEntry entry_of(const Bounds& box, std::uint32_t contents, std::int32_t item) {
    return {
        {box.mins[0], box.mins[1], box.mins[2], -box.maxs[0], -box.maxs[1], -box.maxs[2]}, contents, item};
}

void take_in(BoxEntry& all, const BoxEntry& part) {
    for (std::size_t i = 0; i < all.faces.size(); ++i) all.faces[i] = std::min(all.faces[i], part.faces[i]);
    all.contents |= part.contents;
}

class TreeMaker {
public:
    TreeMaker(const Model& model, bool lists_brushes) : model_(model), lists_brushes_(lists_brushes) {}

    TunedTree make() {
        tree_.nodes.push_back(empty_node());
        tree_.root = add(0);
        return std::move(tree_);
    }

private:
    static TunedNode empty_node() {
        return {entry_of({{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}, 0, 0), -1};
    }

    std::int32_t add(std::int32_t index) {
        const CmNode& source = model_.nodes[index];
        const auto number = static_cast<std::int32_t>(tree_.nodes.size());
        TunedNode node = tree_.nodes.emplace_back(empty_node());
        node.entries.first = static_cast<std::int32_t>(tree_.entries.size());
        const auto list = [&](const BoxEntry& entry) {
            if (entry.contents == 0) return;
            take_in(node.all, tree_.entries.emplace_back(entry));
            ++node.entries.count;
        };
        for (const std::int32_t item : (lists_brushes_ ? source.brushes : Range()).of(model_.node_members))
            list(entry_of(model_.brushes[item].bounds, model_.brushes[item].contents, ~item));
        for (const std::int32_t item : source.polygons.of(model_.node_members))
            list(entry_of(model_.polygons[item].bounds, model_.contents_of(model_.polygons[item]), item));
        if (source.axis >= 0) node.children = {add(index + 1), add(source.back)};
        for (const std::int32_t child : node.children) {
            if (child == 0) continue;
            take_in(node.all, tree_.nodes[child].all);
            node.axis = source.axis;
            node.distance = source.distance;
        }
        tree_.nodes[number] = node;
        if (node.all.contents != 0) return number;
        tree_.nodes.pop_back();
        return 0;
    }

    const Model& model_;
    bool lists_brushes_;
    TunedTree tree_;
};

std::int32_t add_point_node(const Model& model, std::int32_t index, TunedLayout& layout) {
    const CmNode& node = model.nodes[index];
    if (node.axis < 0) {
        if (node.brushes.count == 0) return 0;
        layout.point_leafs.push_back(node.brushes);
        return 1 - static_cast<std::int32_t>(layout.point_leafs.size());
    }
    const std::int32_t front = add_point_node(model, index + 1, layout);
    const std::int32_t back = add_point_node(model, node.back, layout);
    if (front <= 0 && back <= 0 &&
        std::ranges::equal(layout.point_leafs[-front].of(model.node_members),
                           layout.point_leafs[-back].of(model.node_members)))
        return front;
    layout.point_nodes.push_back({node.axis, node.distance, {front, back}});
    return static_cast<std::int32_t>(layout.point_nodes.size()) - 1;
}

}  // namespace

std::optional<TunedLayout> TunedLayout::of(const Model& model) {
    if (!is_tame(model)) return std::nullopt;
    TunedLayout layout{TreeMaker(model, false).make(), TreeMaker(model, true).make()};
    layout.polygons.reserve(model.polygons.size());
    for (const CmPolygon& polygon : model.polygons) {
        TunedPolygon& made = layout.polygons.emplace_back(
            TunedPolygon{polygon.plane,
                         CentredBox(polygon.bounds),
                         {static_cast<std::int32_t>(layout.sides.size()), polygon.edges.count}});
        for (const std::int32_t number : model.edges_of(polygon)) {
            const bool is_exposed = model.edges[std::abs(number)].internal == 0;
            const ModelEdge& edge = model.edge_shapes[std::abs(number)];
            Bounds box{edge.ends[0], edge.ends[0]};
            include_point(box, edge.ends[1]);
            layout.sides.push_back({entry_of(box, is_exposed ? ~0U : 0, number), edge.line, number});
            made.has_exposed_side = made.has_exposed_side || is_exposed;
        }
    }
    layout.point_nodes.emplace_back();
    layout.point_leafs.emplace_back();
    layout.point_root = add_point_node(model, 0, layout);
    return layout;
}

}  // namespace urtext::idtech4::clip
