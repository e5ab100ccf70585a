// The engine finds a vertex through a coarse grid that folds onto itself, which is slow in a large map and
// misses some neighbours. Here a fine grid finds all that are near enough, and the engine's grid only chooses
// among them.
#include "idtech4/building/welder.hpp"

namespace urtext::idtech4::building {
namespace {

constexpr std::int32_t no_vertex = -1;

/// Adding it rounds a coordinate to a whole number, which the sum's lowest bits then hold.
constexpr float rounder = 0x1.8p23f;

using EngineCell = std::array<std::uint32_t, 3>;

template <class Number>
EngineCell engine_cell(const Vec3& offset, Number rounding) {
    EngineCell cell{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Number place =
            std::clamp<Number>(static_cast<Number>(offset[axis]) + rounding, -(1 << 30), 1 << 30);
        cell[axis] = static_cast<std::uint32_t>((static_cast<std::int32_t>(place) + 2) >> 2);
    }
    return cell;
}

std::uint32_t key_of(const EngineCell& cell) {
    return (cell[0] + 64 * cell[1] + cell[2]) & 4095;
}

}  // namespace

Welder::Welder(const Vec3& corner, const DialectRules& rules, Effort& effort)
    : corner_(corner), welds_across_cells_(rules.welds_across_cells), effort_(effort) {}

void Welder::reserve(std::size_t vertex_count) {
    vertices.reserve(vertex_count);
    links_.reserve(vertex_count);
    edges.reserve(2 * vertex_count);
    buckets_.assign(std::bit_ceil(4 * vertex_count + 4), no_vertex);
}

// Cells are one unit wide, and placed so that whole numbers and halves lie well inside them.
Welder::Cell Welder::cell_of(Quad place, float offset) {
    return std::bit_cast<Cell>(place + all(offset - 0.1875f) + all(rounder));
}

std::int32_t& Welder::newest_in(const Cell& cell) {
    const std::uint64_t hash =
        cell[0] * 0x9e3779b97f4a7c15U + cell[1] * 0xc2b2ae3d27d4eb4fU + cell[2] * 0x165667b19e3779f9U;
    return buckets_[(hash >> 32) & (buckets_.size() - 1)];
}

void Welder::enter(std::int32_t vertex) {
    links_[vertex].older_in_cell = std::exchange(newest_in(cell_of(links_[vertex].place)), vertex);
}

// Doom 3 takes the newest in the point's own cell. dhewm3 then tries a second cell if the point is near just
// one border, and if it is near more, the oldest of all.
std::int32_t Welder::nearest_by_engine(const Vec3& point) const {
    const auto own_key = [&](const Vec3& place) {
        return key_of(welds_across_cells_ ? engine_cell(place - corner_, 0.38f)
                                          : engine_cell(place - corner_, 0.5));
    };
    const auto newest_with = [&](std::uint32_t key) {
        std::int32_t newest = no_vertex;
        for (const std::int32_t vertex : near_) {
            if (own_key(vertices[vertex]) == key) newest = std::max(newest, vertex);
        }
        return newest;
    };
    const std::int32_t in_own_cell = newest_with(own_key(point));
    if (in_own_cell != no_vertex || !welds_across_cells_) return in_own_cell;
    const EngineCell low = engine_cell(point - corner_, 0.28f);
    const EngineCell high = engine_cell(point - corner_, 0.48f);
    if (key_of(low) == key_of(high)) return no_vertex;
    std::size_t borders = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) borders += low[axis] != high[axis] ? 1 : 0;
    return borders > 1 ? std::ranges::min(near_)
                       : newest_with(key_of(key_of(low) == own_key(point) ? high : low));
}

std::int32_t Welder::vertex_at(Quad point) {
    // As nearest_whole(), where that is near enough to count.
    const Quad whole = point + all(rounder) - all(rounder);
    const Quad place =
        either(magnitudes(point - whole) < all(0.01f), whole, point) & (all(0) < quad_of(1, 1, 1, 0));
    const Cell low = cell_of(place, -0.125f);
    const Cell high = cell_of(place, 0.125f);
    near_.clear();
    bool is_known = false;
    for (Cell cell = low; cell[2] <= high[2];) {
        for (std::int32_t vertex = newest_in(cell); vertex != no_vertex;
             vertex = links_[vertex].older_in_cell) {
            effort_.spend(1);
            if (sign_bits(magnitudes(place - links_[vertex].place) < all(thickness)) != 15) continue;
            near_.push_back(vertex);
            is_known = sign_bits(equal(place, links_[vertex].place)) == 15;
        }
        if (low == high) break;
        for (std::size_t axis = 0; ++cell[axis] > high[axis] && axis < 2; ++axis) cell[axis] = low[axis];
    }
    if (is_known && near_.size() == 1) return near_[0];
    const std::int32_t found = near_.empty() ? no_vertex : nearest_by_engine(vector_of(place));
    return found != no_vertex ? found : add_vertex(place);
}

std::int32_t Welder::add_vertex(Quad place) {
    const auto added = static_cast<std::int32_t>(vertices.size());
    vertices.push_back(vector_of(place));
    links_.push_back({place});
    if (edges.empty()) edges.emplace_back();
    if (2 * vertices.size() > buckets_.size()) {
        buckets_.assign(4 * buckets_.size(), no_vertex);
        for (std::int32_t vertex = 0; vertex < added; ++vertex) enter(vertex);
    }
    enter(added);
    return added;
}

std::int32_t Welder::edge_between(std::int32_t tail, std::int32_t head) {
    if (tail == head) return 0;
    for (std::int32_t edge = links_[head].newest_edge; edge != 0; edge = edges[edge].older) {
        effort_.spend(1);
        if (edges[edge].users != 1 || edges[edge].vertices[1] != tail) continue;
        ++edges[edge].users;
        return -edge;
    }
    const auto added = static_cast<std::int32_t>(edges.size());
    edges.push_back({{tail, head}, 1, std::exchange(links_[tail].newest_edge, added)});
    return added;
}

}  // namespace urtext::idtech4::building
