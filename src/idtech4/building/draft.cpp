#include "idtech4/building/draft.hpp"

#include "idtech4/collision/tree_order.hpp"

namespace urtext::idtech4::building {
namespace {

/// Marks the edges of one polygon that another makes internal.
class FoldFinder {
public:
    FoldFinder(Draft& draft, const Polygon& own) : draft_(draft), welder_(draft.welder), own_(own) {
        for (const std::int32_t edge : draft.edges_of(own)) open_ += welder_.edges[std::abs(edge)].is_internal ? 0 : 1;
    }

    bool has_open_edges() const { return open_ > 0; }

    void compare_with(const Polygon& other) {
        const Bounds reach = widened(other.bounds, tolerance);
        const std::span<const std::int32_t> others = draft_.edges_of(other);
        for (const std::int32_t number : draft_.edges_of(own_)) {
            Welder::Edge& edge = welder_.edges[std::abs(number)];
            draft_.effort.spend(1);
            if (edge.is_internal) continue;
            const std::array ends{welder_.tail_place(number), welder_.tail_place(-number)};
            if (!holds(reach, ends[0]) || !holds(reach, ends[1])) continue;
            draft_.effort.spend(others.size());
            const auto shared = std::ranges::find(others, std::abs(number), [](std::int32_t n) { return std::abs(n); });
            const auto is_off = [&](const Vec3& end) { return std::abs(height_over(other.origin.plane, end)) > tolerance; };
            if (shared != others.end() ? edge.users > 2 || *shared == number : is_off(ends[0]) || is_off(ends[1]))
                continue;
            // A fold that stands out. The engine then looks at no more of the edges.
            if (dot(other.origin.plane.normal, cross(own_.origin.plane.normal, ends[1] - ends[0])) < 0) return;
            if (shared == others.end() && !(lies_on(other, ends[0]) && lies_on(other, ends[1]))) continue;
            edge.is_internal = true;
            --open_;
        }
    }

private:
    bool lies_on(const Polygon& polygon, const Vec3& point) const {
        return std::ranges::none_of(draft_.edges_of(polygon), [&](std::int32_t edge) {
            return dot(point - welder_.tail_place(edge), cross(welder_.along(edge), polygon.origin.plane.normal)) >
                   tolerance;
        });
    }

    Draft& draft_;
    Welder& welder_;
    const Polygon& own_;
    std::int32_t open_ = 0;
};

}  // namespace

void Draft::add_winding(Points points, const Origin& origin) {
    constexpr float farthest = 131072;
    for (const Vec3& point : points) {
        if (!std::ranges::all_of(point, [](float x) { return std::abs(x) < farthest; })) return;
    }
    add_polygon(points, origin);
    if (!materials[origin.material].is_double) return;
    const std::vector<Vec3> reversed(points.rbegin(), points.rend());
    add_polygon(reversed, {flipped(origin.plane), origin.material, origin.primitive});
}

// A polygon that is dropped leaves its edges behind, with their users.
void Draft::add_polygon(Points points, const Origin& origin) {
    const std::size_t first = polygon_edges.size();
    std::int32_t tail = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (polygon_edges.size() == first) tail = welder.vertex_at(points[i]);
        const std::int32_t head = welder.vertex_at(points[i + 1 == points.size() ? 0 : i + 1]);
        if (const std::int32_t edge = welder.edge_between(tail, head); edge != 0) polygon_edges.push_back(edge);
        tail = head;
    }
    const std::span<const std::int32_t> edges = std::span(polygon_edges).subspan(first);
    // Only an edge that was there before can be a repeat, and then it runs backwards.
    const auto repeats = [&](std::int32_t edge) { return edge < 0 && std::ranges::find(edges, -edge) != edges.end(); };
    if (edges.size() < 3 || std::ranges::any_of(edges, repeats)) return polygon_edges.resize(first);
    polygons.push_back(
        {origin, {static_cast<std::int32_t>(first), static_cast<std::int32_t>(edges.size())}, bounds_around(points)});
}

void Draft::find_internal_edges() {
    std::vector<bool> seen(polygons.size());
    std::vector<std::int32_t> pending;
    for (const std::int32_t home : back_first_order(tree.nodes)) {
        for (const std::int32_t index : tree.nodes[home].polygons.of(tree.members)) {
            const Polygon& own = polygons[index];
            if (seen[index] || material_of(own).is_double) continue;
            seen[index] = true;
            FoldFinder finder(*this, own);
            visit_nodes(tree.nodes, own.bounds, pending, effort, [&](const CmNode& node) {
                effort.spend(node.polygons.count);
                for (const std::int32_t other : node.polygons.of(tree.members)) {
                    if (touches(own.bounds, polygons[other].bounds) && other != index &&
                        material_of(polygons[other]).contents == material_of(own).contents)
                        finder.compare_with(polygons[other]);
                }
                return finder.has_open_edges();
            });
        }
    }
}

}  // namespace urtext::idtech4::building
