#pragma once

#include "core/vector_math.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3::collision {

/// How far short of a surface a move stops.
constexpr float clip_epsilon = 0.125f;

struct Capsule {
    float radius = 0;
    Vec3 axis{};  ///< From its centre to the centre of one cap.
};

inline Vec3 centre_of(const Bounds& box) {
    return midpoint(box.mins, box.maxs);
}

inline Capsule upright_capsule(const Vec3& half_size) {
    const float radius = half_size[0] > half_size[2] ? half_size[2] : half_size[0];
    return {radius, {0, 0, half_size[2] - radius}};
}

/// A query with its box centred on the moving point. Rounding may leave `lo` a little unlike `-hi`.
struct Sweep {
    /// `turned` replaces the upright capsule, for a turned model.
    explicit Sweep(const TraceQuery& query, const Capsule* turned = nullptr)
        : mask(query.mask), is_capsule(query.capsule), stands_still(query.start == query.end) {
        const Vec3 centre = centre_of(query.box);
        lo = query.box.mins - centre;
        hi = query.box.maxs - centre;
        start = query.start + centre;
        end = query.end + centre;
        is_ray = !stands_still && lo == Vec3{};
        capsule = turned ? *turned : upright_capsule(hi);
    }

    /// The corner of the box that reaches furthest behind a plane with this normal.
    Vec3 corner_behind(const Vec3& normal) const {
        return {normal[0] < 0 ? hi[0] : lo[0], normal[1] < 0 ? hi[1] : lo[1], normal[2] < 0 ? hi[2] : lo[2]};
    }

    /// All that the move passes through.
    Bounds bounds() const {
        Bounds swept;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool rising = start[axis] < end[axis];
            const float low = rising ? start[axis] : end[axis];
            const float high = rising ? end[axis] : start[axis];
            const double along = f64(std::abs(capsule.axis[axis]));
            swept.mins[axis] = is_capsule ? f32(f64(low) - along - f64(capsule.radius)) : low + lo[axis];
            swept.maxs[axis] = is_capsule ? f32(f64(high) + along + f64(capsule.radius)) : high + hi[axis];
        }
        return swept;
    }

    /// Where a position test looks for leafs.
    Bounds surroundings() const { return widened({start + lo, start + hi}, 1); }

    Vec3 start{};
    Vec3 end{};
    Vec3 lo{};
    Vec3 hi{};
    Capsule capsule;
    std::int32_t mask;
    bool is_capsule;
    bool stands_still;
    bool is_ray = false;
};

/// The engine's test before a sweep meets a brush or a patch. It is part of the answer: rounding can make it
/// reject what the planes would hit.
inline bool comes_near(const Bounds& swept, const Bounds& target) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (f64(swept.maxs[axis]) < f64(target.mins[axis]) - f64(clip_epsilon) ||
            f64(swept.mins[axis]) > f64(target.maxs[axis]) + f64(clip_epsilon)) {
            return false;
        }
    }
    return true;
}

}  // namespace urtext::quake3::collision
