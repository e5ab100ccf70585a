// The engine finds a vertex through a coarse grid that folds onto itself, which is slow in a large map and misses
// some neighbours. Here a fine grid finds all that are near enough, and the engine's grid only chooses among them.
#include "idtech4/building/welder.hpp"

namespace urtext::idtech4::building {
namespace {

constexpr std::int32_t no_vertex = -1;

/// Cells are one unit wide, and placed so that common coordinates lie well inside them. Coordinates are within
/// 2^17, and the sum is exact.
std::int32_t cell_on_axis(float coordinate, double offset = 0) {
    constexpr double bias = (1 << 18) + 0.375;
    return static_cast<std::int32_t>(f64(coordinate) + offset + bias);
}

using EngineCell = std::array<std::uint32_t, 3>;

template <class Number>
EngineCell engine_cell(const Vec3& offset, Number rounding) {
    EngineCell cell{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Number place = std::clamp<Number>(static_cast<Number>(offset[axis]) + rounding, -0x1p30f, 0x1p30f);
        cell[axis] = static_cast<std::uint32_t>((static_cast<std::int32_t>(place) + 2) >> 2);
    }
    return cell;
}

std::uint32_t key_of(const EngineCell& cell) {
    return (cell[0] + 64 * cell[1] + cell[2]) & 4095;
}

}  // namespace

Welder::Welder(const Vec3& corner, const DialectRules& rules, Effort& effort)
    : corner_(corner), welds_across_cells_(rules.welds_across_cells), effort_(effort), buckets_(64, no_vertex) {}

std::int32_t& Welder::newest_in(const Cell& cell) {
    std::uint64_t hash = 0;
    for (const std::int32_t part : cell) hash = (hash + static_cast<std::uint32_t>(part)) * 0x9e3779b97f4a7c15;
    return buckets_[(hash >> 32) & (buckets_.size() - 1)];
}

void Welder::enter(std::int32_t vertex) {
    const auto [x, y, z] = vertices[vertex];
    links_[vertex].older_in_cell =
        std::exchange(newest_in({cell_on_axis(x), cell_on_axis(y), cell_on_axis(z)}), vertex);
}

// Doom 3 takes the newest in the point's own cell. dhewm3 then tries a second cell if the point is near just one
// border, and if it is near more, the oldest of all.
std::int32_t Welder::nearest_by_engine(const Vec3& point) const {
    if (near_.size() == 1 && vertices[near_[0]] == point) return near_[0];
    const auto own_key = [&](const Vec3& place) {
        return key_of(welds_across_cells_ ? engine_cell(place - corner_, 0.38f) : engine_cell(place - corner_, 0.5));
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
    const EngineCell low = engine_cell(point - corner_, 0.28f), high = engine_cell(point - corner_, 0.48f);
    if (key_of(low) == key_of(high)) return no_vertex;
    std::size_t borders = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) borders += low[axis] != high[axis] ? 1 : 0;
    return borders > 1 ? std::ranges::min(near_) : newest_with(key_of(key_of(low) == own_key(point) ? high : low));
}

std::int32_t Welder::vertex_at(const Vec3& point) {
    Vec3 place = point;
    Cell low{}, high{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float whole = nearest_whole(point[axis]);
        if (std::abs(point[axis] - whole) < 0.01f) place[axis] = whole;
        low[axis] = cell_on_axis(place[axis], -0.11);
        high[axis] = cell_on_axis(place[axis], 0.11);
    }
    near_.clear();
    for (Cell cell = low; cell[2] <= high[2];) {
        for (std::int32_t vertex = newest_in(cell); vertex != no_vertex; vertex = links_[vertex].older_in_cell) {
            effort_.spend(1);
            if (std::ranges::all_of(place - vertices[vertex], [](float gap) { return std::abs(gap) < tolerance; }))
                near_.push_back(vertex);
        }
        for (std::size_t axis = 0; ++cell[axis] > high[axis] && axis < 2; ++axis) cell[axis] = low[axis];
    }
    if (const std::int32_t found = near_.empty() ? no_vertex : nearest_by_engine(place); found != no_vertex)
        return found;

    const auto added = static_cast<std::int32_t>(vertices.size());
    vertices.push_back(place);
    links_.emplace_back();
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
