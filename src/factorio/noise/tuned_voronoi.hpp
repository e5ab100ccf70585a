// voronoi.cpp on vectors. Highway compiles this header once for each instruction set.
#if defined(URTEXT_TUNED_VORONOI) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_TUNED_VORONOI
#undef URTEXT_TUNED_VORONOI
#else
#define URTEXT_TUNED_VORONOI
#endif

#include "factorio/noise/tuned_noise.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::factorio::HWY_NAMESPACE {

using Mask = hn::Mask<FloatTag>;

struct Steps {
    HWY_INLINE Steps(Floats along_x, Floats along_y) : x(along_x), y(along_y) {}

    HWY_INLINE Steps operator-(const Steps& other) const { return {x - other.x, y - other.y}; }
    HWY_INLINE Floats dot(const Steps& other) const { return x * other.x + y * other.y; }
    HWY_INLINE Steps swapped_if(Mask is_swapped) const {
        return {hn::IfThenElse(is_swapped, y, x), hn::IfThenElse(is_swapped, x, y)};
    }
    HWY_INLINE Steps turned() const {
        const Floats turn = splat(chebyshev_turn);
        return {turn * x + turn * y, turn * y - turn * x};
    }

    Floats x, y;
};

/// The game's power of finite values without a sign, for an exponent so small that nothing needs clipping.
HWY_INLINE Floats fitted_powers(Floats values, float exponent) {
    const Ints bits = hn::BitCast(IntTag(), values);
    const Floats mantissa = hn::BitCast(
        FloatTag(), hn::Or(hn::And(bits, hn::Set(IntTag(), 0x7FFFFF)), hn::Set(IntTag(), 0x3F000000)));
    const Floats logarithm = ((hn::ConvertTo(FloatTag(), bits) * splat(0x1p-23f) + splat(log2_fit.bias)) +
                              mantissa * splat(log2_fit.slope)) +
                             splat(log2_fit.numerator) / (mantissa + splat(log2_fit.pole));
    const Floats power = logarithm * splat(exponent);
    const Floats z = (power - hn::Trunc(power)) + hn::IfThenElseZero(hn::Lt(power, splat(0)), splat(1));
    const Floats sum =
        ((power + splat(exp2_fit.bias)) + splat(exp2_fit.numerator) / (splat(exp2_fit.pole) - z)) +
        z * splat(exp2_fit.slope);
    return hn::BitCast(FloatTag(), hn::ConvertTo(IntTag(), sum * splat(0x1p23f)));
}

HWY_INLINE Floats lengths_of(const Steps& steps, Voronoi::Metric metric) {
    const Floats p = hn::Abs(steps.x);
    const Floats q = hn::Abs(steps.y);
    if (metric == Voronoi::Metric::chebyshev) return hn::Max(p, q);
    if (metric == Voronoi::Metric::manhattan) return p + q;
    if (metric == Voronoi::Metric::euclidean) return hn::Sqrt(p * p + q * q);
    const Floats cubes = p * p * p + q * q * q;
    return hn::IfThenZeroElse(hn::Eq(cubes, splat(0)), fitted_powers(cubes, 1.0f / 3));
}

HWY_INLINE Floats to_straight_borders(const Steps& nearest, const Steps& other) {
    const Steps across = other - nearest;
    const Floats length = hn::Sqrt(across.dot(across));
    const Floats divisor = hn::IfThenElse(hn::Eq(length, splat(0)), splat(1), length);
    return Steps((nearest.x + other.x) * splat(0.5f), (nearest.y + other.y) * splat(0.5f))
        .dot({across.x / divisor, across.y / divisor});
}

HWY_INLINE Floats to_bent_borders(const Steps& first, const Steps& second, const Steps& position) {
    const Steps gap = first - second;
    const Mask is_swapped = hn::Gt(gap.y * gap.y, gap.x * gap.x);
    const Steps a = first.swapped_if(is_swapped);
    const Steps b = second.swapped_if(is_swapped);
    const Steps here = position.swapped_if(is_swapped);
    const Floats zero = splat(0);
    const Floats one = splat(1);
    const Steps middle((a.x + b.x) * splat(0.5f), (a.y + b.y) * splat(0.5f));
    const Floats toward_b = hn::IfThenElse(hn::Gt(b.x, a.x), one, splat(-1));
    const Floats outward = hn::IfThenElse(hn::Ge(a.y, b.y), one, splat(-1));
    const Steps p(middle.x + toward_b * hn::Abs(a.y - middle.y), a.y);
    const Steps q(middle.x - toward_b * hn::Abs(b.y - middle.y), b.y);
    const Steps diagonal = q - p;
    const Floats share = diagonal.dot(here - p) / diagonal.dot(diagonal);
    const Floats along = hn::IfThenElseZero(hn::Gt(share, zero), hn::Min(share, one));
    const Steps to_diagonal = Steps(p.x + diagonal.x * along, p.y + diagonal.y * along) - here;
    const Steps to_ray_p = Steps(p.x, p.y + outward * hn::Max(outward * (here.y - p.y), zero)) - here;
    const Steps to_ray_q = Steps(q.x, q.y - outward * hn::Max(outward * (q.y - here.y), zero)) - here;
    return hn::Sqrt(
        hn::Min(to_diagonal.dot(to_diagonal), hn::Min(to_ray_p.dot(to_ray_p), to_ray_q.dot(to_ray_q))));
}

HWY_INLINE Floats to_borders(Voronoi::Metric metric, const Steps& nearest, const Steps& other,
                             const Steps& here) {
    if (metric == Voronoi::Metric::euclidean) return to_straight_borders(nearest, other);
    const Steps a = here - nearest;
    const Steps b = here - other;
    if (metric == Voronoi::Metric::manhattan) return to_bent_borders(a, b, here);
    return to_bent_borders(a.turned(), b.turned(), here.turned());
}

/// For lanes that all lie in the home cell of `around`.
HWY_INLINE Floats voronoi_values(const Voronoi& rule, const Neighbourhood& around, const Steps& here) {
    const auto steps_to = [&](std::size_t i) HWY_ATTR {
        return Steps(splat(around.cells[i].x), splat(around.cells[i].y)) - here;
    };
    Floats least = splat(HUGE_VALF);
    Floats next = least;
    Floats winner = splat(0);
    Floats id = winner;
    Steps nearest = here;
    for (std::size_t i = 0; i < around.count; ++i) {
        const Steps steps = steps_to(i);
        const Floats distance = lengths_of(steps, rule.metric);
        const Mask wins = hn::Lt(distance, least);
        winner = hn::IfThenElse(wins, splat(static_cast<float>(i)), winner);
        id = hn::IfThenElse(wins, splat(around.cells[i].id), id);
        nearest.x = hn::IfThenElse(wins, steps.x, nearest.x);
        nearest.y = hn::IfThenElse(wins, steps.y, nearest.y);
        next = hn::Min(next, hn::Max(least, distance));
        least = hn::Min(least, distance);
    }
    if (rule.output == Voronoi::Output::cell_id) return id;
    if (rule.output == Voronoi::Output::spot) return least;
    if (rule.output == Voronoi::Output::facet) return next - least;
    Floats border = splat(HUGE_VALF);
    for (std::size_t i = 0; i < around.count; ++i) {
        const Floats distance = to_borders(rule.metric, nearest, steps_to(i), here);
        const Mask is_winner = hn::Eq(winner, splat(static_cast<float>(i)));
        border = hn::IfThenElse(hn::AndNot(is_winner, hn::Lt(distance, border)), distance, border);
    }
    return border;
}

/// A vector is searched once for each home cell among its lanes, which is seldom more than one. Neighbours
/// differ in the parity of a coordinate, so four neighbourhoods serve a batch that lies on a corner.
inline void voronoi(const Voronoi& rule, Lanes x, Lanes y, std::size_t count, float* out) {
    std::array<Neighbourhood, 4> known;
    for (std::size_t i = 0; i < count; i += width) {
        const Steps position(load(x.at(i)) / splat(rule.grid_size), load(y.at(i)) / splat(rule.grid_size));
        const Steps home(hn::Floor(position.x), hn::Floor(position.y));
        std::array<float, width> columns;
        std::array<float, width> rows;
        store(home.x, columns.data());
        store(home.y, rows.data());
        Floats values = splat(x86_default_nan);
        Mask left = hn::And(hn::Lt(hn::Abs(position.x), splat(HUGE_VALF)),
                            hn::Lt(hn::Abs(position.y), splat(HUGE_VALF)));
        while (!hn::AllFalse(FloatTag(), left)) {
            const auto lane = static_cast<std::size_t>(hn::FindFirstTrue(FloatTag(), left));
            const std::int32_t column = truncate_to_int(columns[lane]);
            const std::int32_t row = truncate_to_int(rows[lane]);
            Neighbourhood& around = known[(column & 1) + 2 * (row & 1)];
            if (!around.is_at(column, row)) around.move_to(rule, column, row);
            const Mask is_home =
                hn::And(hn::Eq(home.x, splat(columns[lane])), hn::Eq(home.y, splat(rows[lane])));
            values = hn::IfThenElse(is_home, voronoi_values(rule, around, position - home), values);
            left = hn::AndNot(is_home, left);
        }
        store(values, out + i);
    }
}

}  // namespace urtext::factorio::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
