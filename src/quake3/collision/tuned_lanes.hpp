// The formulas of clip.cpp, across the lanes of a block. Highway compiles this header once for each
// instruction set.
//
// The engine takes (d1 - epsilon) / (d1 - d2) in f64 and rounds to f32. Here f32 gives the same bits: for
// tame distances the subtraction is exact wherever more than its sign matters, and an f64 quotient of two f32
// values rounds to their f32 quotient.
#if defined(URTEXT_TUNED_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_TUNED_LANES
#undef URTEXT_TUNED_LANES
#else
#define URTEXT_TUNED_LANES
#endif

#include <hwy/highway.h>

#include "quake3/collision/probe.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::quake3::collision::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, block_lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag floats;
constexpr IntTag ints;

enum class Mover { ray, box, capsule };

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE unsigned bits_of(hn::Mask<FloatTag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, mask, bits.data());
    return bits[0];
}

/// A bit for each box of the block that has contents in `mask` and that the move meets by `fraction`.
HWY_INLINE unsigned boxes_met(const BoxBlock& block, const Probe& probe, std::int32_t mask, float fraction) {
    unsigned met = 0;
    for (std::size_t lane = 0; lane < block_lanes; lane += hn::Lanes(floats)) {
        Floats enter = hn::Zero(floats);
        Floats leave = all(fraction);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Floats entry = hn::Load(floats, &block.faces[probe.entry_face[axis]][lane]);
            const Floats exit = hn::Load(floats, &block.faces[probe.exit_face[axis]][lane]);
            enter = hn::Max(enter,
                            hn::Mul(hn::Sub(entry, all(probe.entry_origin[axis])), all(probe.inverse[axis])));
            leave = hn::Min(leave,
                            hn::Mul(hn::Sub(exit, all(probe.exit_origin[axis])), all(probe.inverse[axis])));
        }
        const auto unwanted =
            hn::Eq(hn::And(hn::Load(ints, &block.contents[lane]), hn::Set(ints, mask)), hn::Zero(ints));
        met |= bits_of(hn::AndNot(hn::RebindMask(floats, unwanted), hn::Le(enter, leave))) << lane;
    }
    return met;
}

// Vectors of some instruction sets cannot be members of a struct, so these take x, y and z one by one.
HWY_INLINE Floats dot_lanes(const Vec3& point, Floats x, Floats y, Floats z) {
    return hn::Add(hn::Add(hn::Mul(all(point[0]), x), hn::Mul(all(point[1]), y)), hn::Mul(all(point[2]), z));
}

HWY_INLINE Floats dot_chosen(hn::Mask<FloatTag> first, const Vec3& a, const Vec3& b, Floats x, Floats y,
                             Floats z) {
    const auto term = [&](std::size_t axis, Floats normal) HWY_ATTR {
        return hn::Mul(hn::IfThenElse(first, all(a[axis]), all(b[axis])), normal);
    };
    return hn::Add(hn::Add(term(0, x), term(1, y)), term(2, z));
}

HWY_INLINE Floats dot_corner_behind(const Sweep& sweep, Floats x, Floats y, Floats z) {
    // As lo <= 0 <= hi, the corner's term is the lesser of the two.
    const auto term = [&](std::size_t axis, Floats normal) HWY_ATTR {
        return hn::Min(hn::Mul(all(sweep.lo[axis]), normal), hn::Mul(all(sweep.hi[axis]), normal));
    };
    return hn::Add(hn::Add(term(0, x), term(1, y)), term(2, z));
}

/// How far the move's start (d1) and end (d2) lie in front of the expanded, outward planes.
template <Mover Kind, class Block>
HWY_INLINE void distances(const Sweep& sweep, const Block& block, std::size_t lane, Floats& d1, Floats& d2) {
    Floats x = hn::Load(floats, &block.normals[0][lane]);
    Floats y = hn::Load(floats, &block.normals[1][lane]);
    Floats z = hn::Load(floats, &block.normals[2][lane]);
    Floats dist = hn::Load(floats, &block.dists[lane]);
    Floats behind = hn::Zero(floats);
    if constexpr (Kind == Mover::box) behind = dot_corner_behind(sweep, x, y, z);
    if constexpr (std::is_same_v<Block, FacetBlock>) {
        const Floats flips = hn::Load(floats, &block.flips[lane]);
        x = hn::Xor(x, flips);
        y = hn::Xor(y, flips);
        z = hn::Xor(z, flips);
        dist = hn::Xor(dist, flips);
    }
    if constexpr (Kind == Mover::capsule) {
        const Vec3& axis = sweep.capsule.axis;
        const auto along = hn::Gt(dot_lanes(axis, x, y, z), hn::Zero(floats));
        dist = hn::Add(dist, all(sweep.capsule.radius));
        d1 = hn::Sub(dot_chosen(along, sweep.start - axis, sweep.start + axis, x, y, z), dist);
        d2 = hn::Sub(dot_chosen(along, sweep.end - axis, sweep.end + axis, x, y, z), dist);
    } else {
        if constexpr (Kind == Mover::box) dist = hn::Sub(dist, behind);
        d1 = hn::Sub(dot_lanes(sweep.start, x, y, z), dist);
        d2 = hn::Sub(dot_lanes(sweep.end, x, y, z), dist);
    }
}

struct Contact {
    enum Kind { none, starts_inside, stays_inside, enters };

    Kind kind = none;
    float fraction = 0;     ///< Where it enters, which is before the limit given.
    std::int32_t lead = 0;  ///< The number of the plane that it enters by.
};

/// The move against a convex set of planes.
template <Mover Kind, class Block>
HWY_INLINE Contact contact_with(const Sweep& sweep, std::span<const Block> blocks, float limit) {
    const Floats zero = hn::Zero(floats);
    const Floats epsilon = all(clip_epsilon);
    Floats enter = all(-1);
    Floats leave = all(1);
    Floats lead = zero;
    Floats furthest_end = zero;
    Floats numbers = hn::Iota(floats, 0);
    for (const Block& block : blocks) {
        for (std::size_t lane = 0; lane < block_lanes; lane += hn::Lanes(floats)) {
            Floats d1;
            Floats d2;
            distances<Kind>(sweep, block, lane, d1, d2);
            const auto entering = hn::Gt(d1, zero);
            if (!hn::AllFalse(floats, hn::And(entering, hn::Ge(d2, hn::Min(epsilon, d1))))) return {};

            const Floats crossing =
                hn::Div(hn::Add(d1, hn::IfThenElse(entering, hn::Neg(epsilon), epsilon)), hn::Sub(d1, d2));
            const Floats entry = hn::IfThenElse(entering, hn::Max(crossing, zero), enter);
            lead = hn::IfThenElse(hn::Gt(entry, enter), numbers, lead);
            enter = hn::Max(entry, enter);
            leave = hn::Min(leave, hn::IfThenElse(hn::AndNot(entering, hn::Gt(d2, zero)), crossing, leave));
            furthest_end = hn::Max(furthest_end, d2);
            numbers = hn::Add(numbers, all(static_cast<float>(hn::Lanes(floats))));
        }
    }
    const Floats latest = hn::MaxOfLanes(floats, enter);
    const float fraction = hn::GetLane(latest);
    if (fraction < 0) {
        return {hn::AllFalse(floats, hn::Gt(furthest_end, zero)) ? Contact::stays_inside
                                                                 : Contact::starts_inside};
    }
    if (!hn::AllTrue(floats, hn::Lt(latest, hn::Min(leave, all(limit))))) return {};
    const Floats first = hn::MinOfLanes(floats, hn::IfThenElse(hn::Eq(enter, latest), lead, all(boundless)));
    return {Contact::enters, fraction, static_cast<std::int32_t>(hn::GetLane(first))};
}

/// Whether the move's start is behind all planes, but for those with a bit in `ignored`.
template <Mover Kind, class Block>
HWY_INLINE bool starts_behind(const Sweep& sweep, std::span<const Block> blocks, unsigned ignored) {
    for (const Block& block : blocks) {
        unsigned in_front = 0;
        for (std::size_t lane = 0; lane < block_lanes; lane += hn::Lanes(floats)) {
            Floats d1;
            Floats d2;
            distances<Kind>(sweep, block, lane, d1, d2);
            in_front |= bits_of(hn::Gt(d1, hn::Zero(floats))) << lane;
        }
        if ((in_front & ~std::exchange(ignored, 0)) != 0) return false;
    }
    return true;
}

/// Whether a ray that crosses a facet's surface at the fraction `surface` does so within its borders.
HWY_INLINE bool ray_within_borders(const Sweep& sweep, std::span<const FacetBlock> blocks, float surface) {
    const Floats zero = hn::Zero(floats);
    for (const FacetBlock& block : blocks) {
        for (std::size_t lane = 0; lane < block_lanes; lane += hn::Lanes(floats)) {
            Floats d1;
            Floats d2;
            distances<Mover::ray, PlaneBlock>(sweep, block, lane, d1, d2);
            const Floats quotient = hn::Div(d1, hn::Sub(d1, d2));
            const Floats at =
                hn::IfThenElse(hn::Or(hn::Eq(d1, d2), hn::Le(quotient, zero)), all(99999), quotient);
            const auto inward =
                hn::Ne(hn::BitCast(ints, hn::Load(floats, &block.flips[lane])), hn::Zero(ints));
            const auto starts_outside = hn::Xor(hn::Gt(d1, zero), hn::RebindMask(floats, inward));
            const auto outside = hn::Or(hn::And(starts_outside, hn::Gt(at, all(surface))),
                                        hn::AndNot(starts_outside, hn::Lt(at, all(surface))));
            if (!hn::AllFalse(floats, outside)) return false;
        }
    }
    return true;
}

}  // namespace urtext::quake3::collision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
