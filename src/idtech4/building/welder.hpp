#pragma once

#include "idtech4/building/effort.hpp"
#include "idtech4/building/winding.hpp"
#include "urtext/idtech4/dialects.hpp"

namespace urtext::idtech4::building {

/// A model's vertices and edges, which its polygons share where they meet.
class Welder {
public:
    struct Edge {
        std::array<std::int32_t, 2> vertices{};
        std::int32_t users = 0;
        std::int32_t older = 0;  ///< Of those that start at the same vertex. 0 ends the list.
        bool is_internal = false;
    };

    /// The engine's grid of vertices starts at `corner`.
    Welder(const Vec3& corner, const DialectRules& rules, Effort& effort);

    /// It must be called before the first vertex.
    void reserve(std::size_t vertex_count);
    /// The vertex that stands for a point. It may be a new one.
    std::int32_t vertex_at(Quad point);
    /// A signed edge with one more user, or 0 if the two are one.
    std::int32_t edge_between(std::int32_t tail, std::int32_t head);

    std::int32_t tail_of(std::int32_t edge) const { return edges[std::abs(edge)].vertices[edge < 0 ? 1 : 0]; }
    const Vec3& tail_place(std::int32_t edge) const { return vertices[tail_of(edge)]; }
    Vec3 along(std::int32_t edge) const { return tail_place(-edge) - tail_place(edge); }

    std::vector<Vec3> vertices;
    std::vector<Edge> edges;  ///< Once there is a vertex, the first is a dummy.

private:
    using Cell = std::array<std::uint32_t, 4>;

    struct Links {
        Quad place;
        std::int32_t older_in_cell = 0;
        std::int32_t newest_edge = 0;
    };

    static Cell cell_of(Quad place, float offset = 0);
    std::int32_t add_vertex(Quad place);
    std::int32_t& newest_in(const Cell& cell);
    void enter(std::int32_t vertex);
    std::int32_t nearest_by_engine(const Vec3& point) const;

    Vec3 corner_;
    bool welds_across_cells_;
    Effort& effort_;
    std::vector<std::int32_t> buckets_;
    std::vector<Links> links_;
    std::vector<std::int32_t> near_;  // To the point in hand.
};

}  // namespace urtext::idtech4::building
