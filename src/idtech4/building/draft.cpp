#include "idtech4/building/draft.hpp"

namespace urtext::idtech4::building {

void Draft::reserve(std::size_t windings) {
    polygons.reserve(windings);
    polygon_edges.reserve(6 * windings);
    welder.reserve(2 * windings);
}

void Draft::add_winding(Points points, const Origin& origin) {
    constexpr float farthest = 131072;
    for (const Quad point : points) {
        if ((sign_bits(magnitudes(point) < all(farthest)) & 7) != 7) return;
    }
    add_polygon(points, origin);
    if (!materials[origin.material].is_double) return;
    const std::vector<Quad> reversed(points.rbegin(), points.rend());
    add_polygon(reversed, {flipped(origin.plane), origin.material, origin.primitive});
}

// A polygon that is dropped leaves its edges behind, with their users.
void Draft::add_polygon(Points points, const Origin& origin) {
    const std::size_t first = polygon_edges.size();
    std::int32_t tail = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (polygon_edges.size() == first) tail = welder.vertex_at(points[i]);
        const std::int32_t head = welder.vertex_at(points[i + 1 == points.size() ? 0 : i + 1]);
        if (const std::int32_t edge = welder.edge_between(tail, head); edge != 0)
            polygon_edges.push_back(edge);
        tail = head;
    }
    const std::span<const std::int32_t> edges = std::span(polygon_edges).subspan(first);
    // Only an edge that was there before can be a repeat, and then it runs backwards.
    const auto repeats = [&](std::int32_t edge) {
        return edge < 0 && std::ranges::find(edges, -edge) != edges.end();
    };
    if (edges.size() < 3 || std::ranges::any_of(edges, repeats)) return polygon_edges.resize(first);
    polygons.push_back({origin,
                        {static_cast<std::int32_t>(first), static_cast<std::int32_t>(edges.size())},
                        box_around(points).bounds()});
}

}  // namespace urtext::idtech4::building
