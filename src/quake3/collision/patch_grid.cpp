#include "quake3/collision/patch_grid.hpp"

#include <algorithm>

#include "core/vector_math.hpp"
#include "scene/curves.hpp"

namespace urtext::quake3::collision {
namespace {

using Column = std::vector<Vec3>;

bool alike(const Column& a, const Column& b) {
    return std::ranges::equal(a, b, [](const Vec3& p, const Vec3& q) {
        return std::ranges::none_of(p - q, [](float difference) { return f64(std::abs(difference)) > 0.1; });
    });
}

Column between(const Column& a, const Column& b) {
    Column middle(a.size());
    std::ranges::transform(a, b, middle.begin(), midpoint);
    return middle;
}

bool is_curved(const Column& a, const Column& b, const Column& c) {
    constexpr float tolerance = 16;
    for (std::size_t row = 0; row < a.size(); ++row) {
        const Vec3 on_curve = midpoint(midpoint(a[row], b[row]), midpoint(b[row], c[row]));
        if (length(on_curve - midpoint(a[row], c[row])) >= tolerance) return true;
    }
    return false;
}

bool subdivide(std::vector<Column>& columns) {
    for (std::ptrdiff_t first = 0; first + 2 < std::ssize(columns);) {
        const auto control = columns.begin() + first + 1;
        if (!is_curved(control[-1], control[0], control[1])) {
            columns.erase(control);
            ++first;
            continue;
        }
        if (columns.size() + 2 > longest_grid_side) return false;
        const Column left = between(control[-1], control[0]);
        control[0] = between(control[0], control[1]);
        columns.insert(control, {left, between(left, control[0])});
    }
    return true;
}

void drop_repeats(std::vector<Column>& columns) {
    std::size_t kept = 1;
    for (std::size_t next = 1; next < columns.size(); ++next) {
        if (!alike(columns[kept - 1], columns[next])) std::swap(columns[kept++], columns[next]);
    }
    columns.resize(kept);
}

}  // namespace

std::optional<PatchGrid> flatten_patch(std::span<const Vec3> control_points, std::size_t width) {
    PatchGrid grid{std::vector<Column>(width)};
    for (std::size_t i = 0; i < control_points.size(); ++i)
        grid.columns[i % width].push_back(control_points[i]);

    // The engine transposes between the two directions and never back, which decides the order of facets.
    for (bool* wraps : {&grid.rows_wrap, &grid.columns_wrap}) {
        if (wraps == &grid.columns_wrap) grid.columns = scene::transposed(grid.columns);
        *wraps = alike(grid.columns.front(), grid.columns.back());
        if (!subdivide(grid.columns)) return std::nullopt;
        drop_repeats(grid.columns);
    }
    return grid;
}

}  // namespace urtext::quake3::collision
