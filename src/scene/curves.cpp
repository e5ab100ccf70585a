#include "scene/curves.hpp"

#include <map>

#include "core/vector_math.hpp"
#include "scene/building.hpp"

namespace urtext::scene {
namespace {

constexpr std::size_t longest_side = 65;
constexpr float allowed_error = 4;
constexpr float straight = 0.1f;

CurvePoint between(const CurvePoint& a, const CurvePoint& b) {
    CurvePoint middle{.position = midpoint(a.position, b.position)};
    for (std::size_t i = 0; i < 2; ++i) {
        middle.texture[i] = (a.texture[i] + b.texture[i]) / 2;
        middle.lightmap[i] = (a.lightmap[i] + b.lightmap[i]) / 2;
    }
    middle.normal = midpoint(a.normal, b.normal);
    for (std::size_t i = 0; i < 4; ++i)
        middle.color[i] = static_cast<std::uint8_t>((a.color[i] + b.color[i]) / 2);
    return middle;
}

/// How far the middle of the span that starts at this column lies from its chord's line, at most.
float bulge_at(const Grid& grid, std::size_t column) {
    float most = 0;
    for (const std::vector<CurvePoint>& row : grid) {
        const Vec3& start = row[column].position;
        const Vec3& end = row[column + 2].position;
        const Vec3 middle = (start + row[column + 1].position * 2 + end) * 0.25f - start;
        Vec3 chord = end - start;
        normalise(chord);
        most = std::max(most, length(middle - chord * dot(middle, chord)));
    }
    return most;
}

/// Subdivides the spans that bulge too far. Returns for each column whether it lies in a straight span.
std::vector<bool> divide_columns(Grid& grid) {
    std::vector<bool> is_straight;
    for (std::size_t column = 0; column + 2 < grid[0].size();) {
        const float bulge = bulge_at(grid, column);
        if (bulge <= allowed_error || grid[0].size() + 2 > longest_side) {
            is_straight.insert(is_straight.end(), {false, bulge < straight});
            column += 2;
            continue;
        }
        for (std::vector<CurvePoint>& row : grid) {
            const CurvePoint first = between(row[column], row[column + 1]);
            const CurvePoint last = between(row[column + 1], row[column + 2]);
            row[column + 1] = last;
            row.insert(row.begin() + static_cast<std::ptrdiff_t>(column) + 1, {first, between(first, last)});
        }
    }
    is_straight.resize(grid[0].size());
    return is_straight;
}

void settle_columns(Grid& grid, const std::vector<bool>& is_straight) {
    for (std::vector<CurvePoint>& row : grid) {
        std::vector<CurvePoint> kept;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const bool is_control = i % 2 == 1 && i + 1 < row.size();
            if (!is_straight[i])
                kept.push_back(is_control ? between(between(row[i], row[i + 1]), between(row[i], row[i - 1]))
                                          : row[i]);
        }
        row = std::move(kept);
    }
}

bool is_closed(const std::vector<CurvePoint>& first, const std::vector<CurvePoint>& last) {
    return std::ranges::equal(first, last, [](const CurvePoint& a, const CurvePoint& b) {
        return length(a.position - b.position) <= 1;
    });
}

/// The unit vector from the point `at` to the next distinct point along `step`. Zero if there is none.
Vec3 heading(const Grid& grid, std::array<std::ptrdiff_t, 2> at, std::array<int, 2> step,
             std::array<bool, 2> wraps) {
    const Vec3 start = grid[at[0]][at[1]].position;
    const std::array size{std::ssize(grid), std::ssize(grid[0])};
    for (int tried = 0; tried < 3; ++tried) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            at[axis] += step[axis];
            if (at[axis] >= 0 && at[axis] < size[axis]) continue;
            if (!wraps[axis]) return {};
            at[axis] = at[axis] < 0 ? size[axis] - 2 : 1;
        }
        if (Vec3 direction = grid[at[0]][at[1]].position - start; normalise(direction) != 0) return direction;
    }
    return {};
}

void derive_normals(Grid& grid) {
    constexpr std::array<std::array<int, 2>, 8> around{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    const Grid columns = transposed(grid);
    const std::array wraps{is_closed(grid.front(), grid.back()), is_closed(columns.front(), columns.back())};
    for (std::ptrdiff_t row = 0; row < std::ssize(grid); ++row) {
        for (std::ptrdiff_t column = 0; column < std::ssize(columns); ++column) {
            Vec3 sum{};
            Vec3 before = heading(grid, {row, column}, around.back(), wraps);
            for (const std::array<int, 2>& step : around) {
                const Vec3 next = heading(grid, {row, column}, step, wraps);
                Vec3 normal = cross(next, before);
                before = next;
                normalise(normal);
                sum = sum + normal;
            }
            normalise(sum);
            grid[row][column].normal = sum;
        }
    }
}

/// The ends of two steps along an edge, and the point between them.
using Middles = std::map<std::pair<Vec3, Vec3>, Vec3>;

std::pair<Vec3, Vec3> span_of(const CurvePoint& a, const CurvePoint& b) {
    const auto spot = [](Vec3 position) {
        for (float& number : position) number = std::isfinite(number) ? std::round(number * 8) : 0;
        return position;
    };
    const Vec3 first = spot(a.position);
    const Vec3 second = spot(b.position);
    return {std::min(first, second), std::max(first, second)};
}

void note_middles(const Grid& grid, Middles& middles) {
    for (const std::vector<CurvePoint>* edge : {&grid.front(), &grid.back()}) {
        // The neighbour may have halved a span several times.
        for (std::size_t reach = 1; reach <= 4; reach *= 2) {
            for (std::size_t i = reach; i + reach < edge->size(); ++i) {
                const auto span = span_of((*edge)[i - reach], (*edge)[i + reach]);
                const auto half = span_of((*edge)[i - reach], (*edge)[i]);
                if (span.first != span.second && half != span && half.first != half.second)
                    middles.emplace(span, (*edge)[i].position);
            }
        }
    }
}

void take_middles(Grid& grid, const Middles& middles) {
    for (std::vector<CurvePoint>* edge : {&grid.front(), &grid.back()}) {
        for (std::size_t i = 1; i < edge->size() && edge->size() < longest_side;) {
            const auto found = middles.find(span_of((*edge)[i - 1], (*edge)[i]));
            const Vec3 middle = midpoint((*edge)[i - 1].position, (*edge)[i].position);
            // A middle that is farther off belongs to another edge with the same ends.
            if (found == middles.end() || !(length(found->second - middle) <= 2 * allowed_error)) {
                ++i;
                continue;
            }
            for (std::vector<CurvePoint>& row : grid)
                row.insert(row.begin() + static_cast<std::ptrdiff_t>(i), between(row[i - 1], row[i]));
            (*edge)[i].position = found->second;
        }
    }
}

}  // namespace

Grid tessellate(Grid control) {
    if (control.size() < 3 || control[0].size() < 3 ||
        std::max(control.size(), control[0].size()) > longest_side)
        return {};
    const std::vector<bool> straight_columns = divide_columns(control);
    Grid turned = transposed(control);
    const std::vector<bool> straight_rows = divide_columns(turned);
    settle_columns(turned, straight_rows);
    Grid grid = transposed(turned);
    settle_columns(grid, straight_columns);
    derive_normals(grid);
    return grid;
}

void stitch(std::span<Grid* const> grids) {
    Middles middles;
    for (const Grid* grid : grids) {
        note_middles(*grid, middles);
        note_middles(transposed(*grid), middles);
    }
    WorkBudget budget = WorkBudget::for_vertices();
    for (Grid* grid : grids) {
        for (int direction = 0; direction < 2; ++direction) {
            take_middles(*grid, middles);
            *grid = transposed(*grid);
        }
        budget.spend(grid->size() * grid->front().size(), "vertices to show");
    }
}

std::vector<std::uint32_t> grid_indices(const Grid& grid) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 1; row < grid.size(); ++row) {
        const auto width = static_cast<std::uint32_t>(grid[0].size());
        for (std::uint32_t last = row * width + 1; last < (row + 1) * width; ++last)
            indices.insert(indices.end(),
                           {last - width - 1, last - 1, last - width, last - width, last - 1, last});
    }
    return indices;
}

}  // namespace urtext::scene
