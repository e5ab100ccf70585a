#include "core/simd_targets.hpp"
#include "factorio/noise/kernels.hpp"

#define HWY_TARGET_INCLUDE "factorio/noise/tuned_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "factorio/noise/tuned_noise.hpp"
#include "factorio/noise/tuned_voronoi.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::factorio::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats lesser(Floats a, Floats b) {
    return hn::IfThenElse(hn::Lt(a, b), a, b);
}

HWY_INLINE Floats greater(Floats a, Floats b) {
    return hn::IfThenElse(hn::Gt(a, b), a, b);
}

template <Op Kind>
HWY_INLINE Floats calculated(Floats a, Floats b, Floats c) {
    const Floats one = splat(1);
    if (Kind == Op::negate) return hn::Neg(a);
    if (Kind == Op::absolute) return hn::Abs(a);
    if (Kind == Op::square_root) return with_x86_nans(hn::Sqrt(a), a, a);
    // Without an instruction for these, Highway loses the sign of a zero.
    if (Kind == Op::floor) return hn::CopySign(hn::Floor(a), a);
    if (Kind == Op::ceiling) return hn::CopySign(hn::Ceil(a), a);
    if (Kind == Op::add) return with_x86_nans(a + b, a, b);
    if (Kind == Op::subtract) return with_x86_nans(a - b, a, b);
    if (Kind == Op::multiply) return with_x86_nans(a * b, a, b);
    if (Kind == Op::divide) return with_x86_nans(a / b, a, b);
    if (Kind == Op::least) return lesser(greater(a, splat(-HUGE_VALF)), b);
    if (Kind == Op::greatest) return greater(a, b);
    if (Kind == Op::less) return hn::IfThenElseZero(hn::Lt(a, b), one);
    if (Kind == Op::less_or_equal) return hn::IfThenElseZero(hn::Le(a, b), one);
    if (Kind == Op::equal) return hn::IfThenElseZero(hn::Eq(a, b), one);
    if (Kind == Op::unequal) return hn::IfThenZeroElse(hn::Eq(a, b), one);
    if (Kind == Op::clamp) return lesser(greater(a, b), c);
    if (Kind == Op::select) return hn::IfThenElse(hn::Gt(a, splat(0)), b, c);
    return a;
}

template <Op Kind>
void calculate_all(const Operands& in, std::size_t count, float* out) {
    const auto [a, b, c] = in;
    for (std::size_t i = 0; i < count; i += width)
        store(calculated<Kind>(load(a.at(i)), load(b.at(i)), load(c.at(i))), out + i);
}

template <std::size_t... Kinds>
constexpr auto loops_for(std::index_sequence<Kinds...> /*kinds*/) {
    return std::array{calculate_all<static_cast<Op>(Kinds)>...};
}

/// Ore patches take a cube root at every tile.
void raise_to_constant(const Operands& in, std::size_t count, float* out) {
    const float exponent = *in[1].values;
    const bool is_root = std::abs(exponent) < 0.95f && exponent != 0 && exponent != 0.5f;
    for (std::size_t i = 0; i < count; i += width) {
        const Floats base = load(in[0].at(i));
        const auto is_plain = hn::Lt(hn::BitCast(hn::RebindToUnsigned<FloatTag>(), base),
                                     hn::Set(hn::RebindToUnsigned<FloatTag>(), 0x7F800000U));
        if (is_root && hn::AllTrue(hn::RebindToUnsigned<FloatTag>(), is_plain)) {
            store(fitted_powers(base, exponent), out + i);
            continue;
        }
        for (std::size_t lane = i; lane < i + width; ++lane)
            out[lane] = calculate(Op::power, *in[0].at(lane), exponent, 0);
    }
}

void arithmetic(Op op, const Operands& in, std::size_t count, float* out) {
    static constexpr auto loops =
        loops_for(std::make_index_sequence<static_cast<std::size_t>(Op::select) + 1>());
    if (op == Op::power && in[1].mask == 0) return raise_to_constant(in, count, out);
    if (!is_vector_arithmetic(op)) return plain_kernels().arithmetic(op, in, count, out);
    loops[static_cast<std::size_t>(op)](in, count, out);
}

void raise_to_spot(const Spot& spot, float reach, Lanes x, Lanes y, std::size_t count, float* out) {
    for (std::size_t i = 0; i < count; i += width) {
        const Floats dx = load(x.at(i)) - splat(spot.x);
        const Floats dy = load(y.at(i)) - splat(spot.y);
        const Floats distance = hn::Sqrt(dx * dx + dy * dy);
        const Floats before = load(out + i);
        const Floats raised = greater(splat(spot.peak) - distance * splat(spot.slope), before);
        store(hn::IfThenElse(hn::Le(distance, splat(reach)), raised, before), out + i);
    }
}

void scatter(Random random, Scatter& points) {
    // Up to this side, every squared distance is under 2^24, and so is exact as a float.
    constexpr std::uint32_t longest_side = 2896;
    const std::uint32_t side = points.side;
    if (side > longest_side) return plain_kernels().scatter(random, points);
    float* const across = points.across.data();
    float* const down = points.down.data();
    float least_squared = points.spacing * points.spacing;
    for (std::size_t first = 0; first < points.count; first += width) {
        // The newest points stay in registers: a vector that is loaded over a recent scalar store would
        // stall.
        Floats newest_x = splat(HUGE_VALF);
        Floats newest_y = newest_x;
        for (std::size_t lane = 0, lanes = std::min(width, points.count - first); lane < lanes;) {
            const Floats x = splat(static_cast<float>(random.draw() % side));
            const Floats y = splat(static_cast<float>(random.draw() % side));
            const auto squared_to = [&](Floats other_x, Floats other_y) HWY_ATTR {
                return (x - other_x) * (x - other_x) + (y - other_y) * (y - other_y);
            };
            Floats nearest = squared_to(newest_x, newest_y);
            for (std::size_t i = 0; i < first; i += width)
                nearest = hn::Min(nearest, squared_to(load(across + i), load(down + i)));
            if (!hn::AllFalse(FloatTag(), hn::Lt(nearest, splat(least_squared)))) {
                least_squared = Scatter::relaxed(least_squared);
                continue;
            }
            const Mask is_taken = hn::FirstN(FloatTag(), lane++);
            newest_x = hn::IfThenElse(is_taken, newest_x, x);
            newest_y = hn::IfThenElse(is_taken, newest_y, y);
        }
        store(newest_x, across + first);
        store(newest_y, down + first);
    }
}

}  // namespace

const Kernels* kernels_on_target() {
    static const Kernels kernels{
        hwy::TargetName(HWY_TARGET), arithmetic, point_noise, grid_noise, raise_to_spot, voronoi, scatter};
    return &kernels;
}

}  // namespace urtext::factorio::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urtext::factorio {

HWY_EXPORT(kernels_on_target);

const Kernels& tuned_kernels() {
    return *HWY_DYNAMIC_DISPATCH(kernels_on_target)();
}

}  // namespace urtext::factorio
#endif
