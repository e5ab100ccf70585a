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

void arithmetic(Op op, const Operands& in, std::size_t count, float* out) {
    static constexpr auto loops =
        loops_for(std::make_index_sequence<static_cast<std::size_t>(Op::select) + 1>());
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

}  // namespace

const Kernels* kernels_on_target() {
    static const Kernels kernels{
        hwy::TargetName(HWY_TARGET), arithmetic, point_noise, grid_noise, raise_to_spot, voronoi};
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
