#include "factorio/noise/voronoi.hpp"

#include <bit>

#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {
namespace {

using Metric = Voronoi::Metric;

// Robert Jenkins's mix of 32 bits.
std::uint32_t mixed(std::uint32_t a) {
    a = a * 4097 + 0x7ED55D16;
    a = a ^ (a >> 19) ^ 0xC761C23C;
    a = a * 33 + 0x165667B1;
    a = (a + 0xD3A2646C) ^ (a << 9);
    a = a * 9 + 0xFD7046C5;
    return a ^ (a >> 16) ^ 0xB55A4F09;
}

// Above these jitters, a point two cells away can be among the nearest.
std::int32_t rings_to_search(const Voronoi& rule) {
    constexpr std::array widening_jitters{HUGE_VALF, 0.5f, 0.66f, 0.75f};
    return rule.is_narrow == 0 && rule.jitter > widening_jitters[static_cast<std::size_t>(rule.metric)] ? 2
                                                                                                        : 1;
}

struct Step {
    float x, y;

    Step operator-(Step other) const { return {x - other.x, y - other.y}; }
    float dot(Step other) const { return x * other.x + y * other.y; }
    Step swapped() const { return {y, x}; }
    Step turned() const {
        return {chebyshev_turn * x + chebyshev_turn * y, chebyshev_turn * y - chebyshev_turn * x};
    }
};

float length_of(Step step, Metric metric) {
    const float p = std::abs(step.x);
    const float q = std::abs(step.y);
    if (metric == Metric::chebyshev) return std::max(p, q);
    if (metric == Metric::manhattan) return p + q;
    if (metric == Metric::euclidean) return std::sqrt(p * p + q * q);
    const float cubes = p * p * p + q * q * q;
    return cubes == 0 ? 0 : fast_cube_root(cubes);
}

float to_straight_border(Step nearest, Step other) {
    Step across = other - nearest;
    if (const float length = std::sqrt(across.dot(across)); length != 0)
        across = {across.x / length, across.y / length};
    return Step{(nearest.x + other.x) * 0.5f, (nearest.y + other.y) * 0.5f}.dot(across);
}

// The border between a and b is a diagonal from p to q, and from each of its ends a ray. The axes are swapped
// so that the rays run along y.
float to_bent_border(Step a, Step b, Step here) {
    if (const Step gap = a - b; gap.y * gap.y > gap.x * gap.x) {
        a = a.swapped();
        b = b.swapped();
        here = here.swapped();
    }
    const Step middle{(a.x + b.x) * 0.5f, (a.y + b.y) * 0.5f};
    const float toward_b = b.x > a.x ? 1 : -1;
    const float outward = a.y >= b.y ? 1 : -1;
    const Step p{middle.x + toward_b * std::abs(a.y - middle.y), a.y};
    const Step q{middle.x - toward_b * std::abs(b.y - middle.y), b.y};
    const Step diagonal = q - p;
    const float share = diagonal.dot(here - p) / diagonal.dot(diagonal);
    const float along = share > 0 ? std::min(share, 1.0f) : 0;
    const auto squared_to = [&](Step point) { return (point - here).dot(point - here); };
    return std::sqrt(std::min({squared_to({p.x + diagonal.x * along, p.y + diagonal.y * along}),
                               squared_to({p.x, p.y + outward * std::max(outward * (here.y - p.y), 0.0f)}),
                               squared_to({q.x, q.y - outward * std::max(outward * (q.y - here.y), 0.0f)})}));
}

float to_border(Metric metric, Step nearest, Step other, Step here) {
    if (metric == Metric::euclidean) return to_straight_border(nearest, other);
    // The game mirrors both points in the position, which changes only the last bits.
    const Step a = here - nearest;
    const Step b = here - other;
    return metric == Metric::manhattan ? to_bent_border(a, b, here)
                                       : to_bent_border(a.turned(), b.turned(), here.turned());
}

}  // namespace

void Neighbourhood::move_to(const Voronoi& rule, std::int32_t column, std::int32_t row) {
    home_column = column;
    home_row = row;
    count = 0;
    const std::int32_t rings = rings_to_search(rule);
    const float margin = (1 - rule.jitter) * 0.5f;
    const auto beside = [](std::int32_t home, std::int32_t steps) {
        return static_cast<std::uint32_t>(home) + static_cast<std::uint32_t>(steps);
    };
    for (std::int32_t a = -rings; a <= rings; ++a) {
        for (std::int32_t b = -rings; b <= rings; ++b) {
            const std::uint32_t word =
                rule.seed ^ mixed(beside(column, a)) ^ mixed(std::rotl(beside(row, b), 16));
            const auto draw = [&](std::uint32_t k) { return f32(mixed(word + k) * 0x1p-32); };
            cells[count++] = {(rule.jitter * draw(0) + margin) + static_cast<float>(a),
                              (rule.jitter * draw(1) + margin) + static_cast<float>(b), draw(2)};
        }
    }
}

float voronoi_value(const Voronoi& rule, float x, float y) {
    if (!std::isfinite(x) || !std::isfinite(y)) return x86_default_nan;
    const Step position{x / rule.grid_size, y / rule.grid_size};
    const Step home{std::floor(position.x), std::floor(position.y)};
    const Step here = position - home;
    Neighbourhood around;
    around.move_to(rule, truncate_to_int(home.x), truncate_to_int(home.y));
    const auto step_to = [&](std::size_t i) { return Step{around.cells[i].x, around.cells[i].y} - here; };

    std::size_t winner = 0;
    float least = HUGE_VALF;
    float next = HUGE_VALF;
    for (std::size_t i = 0; i < around.count; ++i) {
        const float distance = length_of(step_to(i), rule.metric);
        if (distance < least) winner = i;
        next = std::min(next, std::max(least, distance));
        least = std::min(least, distance);
    }
    if (rule.output == Voronoi::Output::cell_id) return around.cells[winner].id;
    if (rule.output == Voronoi::Output::spot) return least;
    if (rule.output == Voronoi::Output::facet) return next - least;
    float border = HUGE_VALF;
    for (std::size_t i = 0; i < around.count; ++i) {
        if (i != winner) border = std::min(border, to_border(rule.metric, step_to(winner), step_to(i), here));
    }
    return border;
}

}  // namespace urtext::factorio
