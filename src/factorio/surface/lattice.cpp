#include "factorio/surface/lattice.hpp"

#include <algorithm>

namespace urtext::factorio {
namespace {

struct KnotSpan {
    std::size_t low, high;
    float part;
};

constexpr std::array<KnotSpan, lattice_side> knot_spans{{{0, 4, 0},
                                                         {0, 4, 0.25f},
                                                         {0, 4, 0.5f},
                                                         {0, 4, 0.75f},
                                                         {4, 7, 0},
                                                         {4, 7, 1.0f / 3},
                                                         {4, 7, 2.0f / 3},
                                                         {4, 7, 1},
                                                         {8, 7, 0}}};

void clear_edge(Crossings& crossings, const ClearedEdge& cleared, std::vector<ClearedEdge>* log) {
    if (log != nullptr && crossings[cleared.edge] != Crossing::none) log->push_back(cleared);
    crossings[cleared.edge] = Crossing::none;
}

bool repair_cell(Crossings& crossings, std::size_t x, std::size_t y, std::vector<ClearedEdge>* log) {
    const CellEdges edges(x, y);
    const auto is_legal = [&] {
        const std::uint8_t code = edges.code(crossings);
        return code == 0 || orientation_of_code(code).has_value();
    };
    if (is_legal()) return true;
    for (const auto& [edge, is_inner] : {std::pair(edges.left, x > 0), std::pair(edges.top, y > 0),
                                         std::pair(edges.right, x < 7), std::pair(edges.bottom, y < 7)}) {
        if (is_inner) clear_edge(crossings, {edge, x + 8 * y, edges.code(crossings)}, log);
        if (is_legal()) return true;
    }
    return false;
}

bool repair_sweep(Crossings& crossings, std::vector<ClearedEdge>* log) {
    for (std::size_t y = 0; y < 8; ++y) {
        for (std::size_t x = 0; x < 8; ++x) {
            if (!repair_cell(crossings, x, y, log)) return false;
        }
    }
    return true;
}

// Keeps four minima and maxima, so that a comparison need not wait for the previous one.
std::pair<float, float> extremes_of(const CornerValues& values) {
    constexpr std::size_t lanes = 4;
    static_assert(corner_count % lanes == 1);
    std::array<float, lanes> lowest;
    lowest.fill(values.back());
    std::array<float, lanes> highest = lowest;
    for (std::size_t first = 0; first + lanes < corner_count; first += lanes) {
        for (std::size_t i = 0; i < lanes; ++i) {
            lowest[i] = std::min(lowest[i], values[first + i]);
            highest[i] = std::max(highest[i], values[first + i]);
        }
    }
    return {std::ranges::min(lowest), std::ranges::max(highest)};
}

}  // namespace

CornerValues smoothed(const CornerValues& elevation, float strength) {
    CornerValues result;
    for (std::size_t row = 0; row < lattice_side; ++row) {
        const float* const north = &elevation[knot_spans[row].low * lattice_side];
        const float* const south = &elevation[knot_spans[row].high * lattice_side];
        const float v = knot_spans[row].part;
        for (std::size_t column = 0; column < lattice_side; ++column) {
            const auto [west, east, u] = knot_spans[column];
            const float blend = (1 - u) * (1 - v) * north[west] + u * (1 - v) * north[east] +
                                (1 - u) * v * south[west] + u * v * south[east];
            const std::size_t corner = row * lattice_side + column;
            result[corner] = strength == 1 ? blend : strength * blend + (1 - strength) * elevation[corner];
        }
    }
    return result;
}

bool find_crossings(const CliffRule& rule, const CornerValues& elevation, Crossings& crossings) {
    const auto [lowest, highest] = extremes_of(elevation);
    crossings.fill(Crossing::none);
    if (const float top = rule.level_under(highest); top <= lowest || top < rule.elevation_0) return false;

    CornerValues levels;
    std::ranges::transform(elevation, levels.begin(), [&](float value) { return rule.level_under(value); });
    bool is_crossed = false;
    for (std::size_t edge = 0; edge < edge_count; ++edge) {
        const auto [first, second] = edge_corners[edge];
        const float low = std::min(elevation[first], elevation[second]);
        const float high = std::max(elevation[first], elevation[second]);
        const float level = std::max(levels[first], levels[second]);
        if (low < level && level < high && low >= 0 && level >= rule.elevation_0) {
            crossings[edge] = elevation[first] < elevation[second] ? Crossing::rising : Crossing::falling;
            is_crossed = true;
        }
    }
    return is_crossed;
}

void repair(Crossings& crossings, std::vector<ClearedEdge>* log) {
    if (repair_sweep(crossings, log)) return;
    // Only a corner cell has two edges that cannot be cleared.
    for (const std::size_t y : {0, 7}) {
        for (const std::size_t x : {0, 7}) {
            const CellEdges edges(x, y);
            clear_edge(crossings, {x == 0 ? edges.left : edges.right, x + 8 * y, std::nullopt}, log);
            clear_edge(crossings, {y == 0 ? edges.top : edges.bottom, x + 8 * y, std::nullopt}, log);
        }
    }
    repair_sweep(crossings, log);
}

ChunkCliffs cliffs_of(const Crossings& crossings) {
    ChunkCliffs cliffs;
    for (std::size_t cell = 0; cell < cliffs.size(); ++cell)
        cliffs[cell] = orientation_of_code(CellEdges(cell % 8, cell / 8).code(crossings));
    return cliffs;
}

}  // namespace urtext::factorio
