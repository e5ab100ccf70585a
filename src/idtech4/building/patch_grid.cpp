#include "idtech4/building/patch_grid.hpp"

namespace urtext::idtech4::building {
namespace {

/// A column or a row.
using Strand = std::vector<Vec3>;
using Grid = std::vector<Strand>;

Grid transposed(const Grid& grid) {
    Grid other(grid[0].size(), Strand(grid.size()));
    for (std::size_t i = 0; i < grid.size(); ++i) {
        for (std::size_t j = 0; j < other.size(); ++j) other[j][i] = grid[i][j];
    }
    return other;
}

Strand halfway(Strand a, const Strand& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = midpoint(a[i], b[i]);
    return a;
}

/// Where two spans meet, the later gives the strand.
Grid sampled(const Grid& control, std::int32_t steps, Effort& effort) {
    const std::size_t spans = (control.size() - 1) / 2;
    effort.spend(cost::patch_point * std::min<std::uint64_t>(std::uint64_t{spans} * steps + 1, UINT32_MAX) *
                 std::min<std::uint64_t>(control[0].size(), 1 << 20));
    Grid made(spans * steps + 1, Strand(control[0].size()));
    for (std::size_t span = 0; span < spans; ++span) {
        for (std::int32_t step = 0; step <= steps; ++step) {
            const float u = static_cast<float>(step) / static_cast<float>(steps);
            for (std::size_t i = 0; i < control[0].size(); ++i) {
                const Vec3& a = control[2 * span][i];
                const Vec3& b = control[2 * span + 1][i];
                const Vec3& c = control[2 * span + 2][i];
                made[span * steps + step][i] = (a - b * 2 + c) * u * u + (b * 2 - a * 2) * u + a;
            }
        }
    }
    return made;
}

bool is_curved(const Strand& a, const Strand& b, const Strand& c) {
    constexpr float most_error = 24;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (squared(b[i] - (a[i] + b[i] * 2 + c[i]) * 0.25f) > most_error * most_error) return true;
    }
    return false;
}

Grid halved_until_flat(Grid control, Effort& effort) {
    std::ranges::reverse(control);
    Grid made;
    const auto take = [&] {
        Strand next = std::move(control.back());
        control.pop_back();
        return next;
    };
    for (made.push_back(take()); !control.empty();) {
        Strand middle = take();
        if (!is_curved(made.back(), middle, control.back())) {
            made.push_back(std::move(middle));
            made.push_back(take());
            continue;
        }
        effort.spend(2 * cost::patch_point * middle.size());
        Strand early = halfway(made.back(), middle);
        control.push_back(halfway(std::move(middle), control.back()));
        control.push_back(halfway(early, control.back()));
        control.push_back(std::move(early));
    }
    return made;
}

Grid on_curve(Grid grid) {
    for (std::size_t i = 1; i < grid.size(); i += 2)
        grid[i] = halfway(halfway(grid[i], grid[i + 1]), halfway(grid[i], grid[i - 1]));
    return grid;
}

bool lies_between(const Strand& a, const Strand& b, const Strand& c) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Vec3 way = normalised(c[i] - a[i]);
        if (squared(b[i] - (a[i] + way * dot(b[i] - a[i], way))) >= 0.2f * 0.2f) return false;
    }
    return true;
}

Grid without_straight_strands(Grid grid) {
    Grid kept;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        if (i == 0 || i + 1 == grid.size() || !lies_between(kept.back(), grid[i], grid[i + 1]))
            kept.push_back(std::move(grid[i]));
    }
    return kept;
}

/// As columns. It is empty if the patch has no area.
Grid grid_of(const Patch& patch, std::span<const PatchPoint> control, Effort& effort) {
    if (patch.width < 2 || patch.height < 2) return {};
    Grid columns(patch.width);
    for (std::size_t i = 0; i < control.size(); ++i) columns[i % patch.width].push_back(control[i].position);
    if (patch.subdivisions) {
        const auto [across, down] = *patch.subdivisions;
        if (across < 0 || down < 0)
            malformed({}, "subdivisions of a patch: found {} by {}, expected no negative number", across,
                      down);
        if (across == 0 || down == 0 || patch.width < 3 || patch.height < 3) return {};
        columns = transposed(sampled(transposed(sampled(columns, across, effort)), down, effort));
    } else {
        if (patch.width % 2 == 0 || patch.height % 2 == 0)
            malformed({}, "size of a patch: found {} by {}, expected odd numbers", patch.width, patch.height);
        const Grid rows =
            halved_until_flat(transposed(halved_until_flat(std::move(columns), effort)), effort);
        columns = on_curve(transposed(on_curve(rows)));
    }
    return transposed(without_straight_strands(transposed(without_straight_strands(std::move(columns)))));
}

std::optional<CmPlane> plane_of_triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 normal = cross(b - a, c - a);
    if (squared(normal) == 0) return std::nullopt;
    return plane_through(a, snapped_to_axis(normalised(normal)));
}

}  // namespace

void for_each_facet(const Patch& patch, std::span<const PatchPoint> control, Effort& effort,
                    const std::function<void(Points corners, const CmPlane& plane)>& take) {
    const Grid grid = grid_of(patch, control, effort);
    for (std::size_t i = 0; i + 1 < grid.size(); ++i) {
        for (std::size_t j = 0; j + 1 < grid[i].size(); ++j) {
            const Vec3& a = grid[i][j];
            const Vec3& b = grid[i + 1][j];
            const Vec3& c = grid[i + 1][j + 1];
            const Vec3& d = grid[i][j + 1];
            const std::array corners{quad_of(a), quad_of(b), quad_of(c), quad_of(d)};
            if (const std::optional<CmPlane> plane = plane_of_triangle(a, b, c)) {
                const bool is_flat = std::abs(height_over(*plane, d)) < thickness;
                take(Points(corners).first(is_flat ? 4 : 3), *plane);
                if (is_flat) continue;
            }
            if (const std::optional<CmPlane> plane = plane_of_triangle(a, c, d))
                take(std::array{corners[0], corners[2], corners[3]}, *plane);
        }
    }
}

}  // namespace urtext::idtech4::building
