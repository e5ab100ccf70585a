#pragma once

#include <algorithm>

#include "quake3/collision/sweep.hpp"
#include "quake3/collision/tuned_layout.hpp"

namespace urtext::quake3::collision {

/// A move prepared for tests against cull boxes. On each axis it enters a box's slab at the fraction
/// (face - origin) * inverse of one face, and leaves it at that of the other.
class Probe {
public:
    Probe(const Sweep& sweep, const BorderStarts& border_starts) {
        Vec3 extent{};
        float reach = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            extent[axis] = sweep.is_capsule ? sweep.capsule.radius + std::abs(sweep.capsule.axis[axis])
                                            : std::max(sweep.hi[axis], -sweep.lo[axis]);
            const float furthest =
                std::max(std::abs(sweep.start[axis]), std::abs(sweep.end[axis])) + extent[axis];
            reach = std::max(reach, furthest);
            // Written so that a NaN in any of them fails.
            tame &= std::abs(sweep.start[axis]) <= tame_reach && std::abs(sweep.end[axis]) <= tame_reach &&
                    furthest <= tame_reach && sweep.lo[axis] <= 0 && sweep.hi[axis] >= 0;
        }
        tame &= !sweep.is_capsule || sweep.capsule.radius >= 0;
        tame &= !sweep.is_ray || (sweep.hi == Vec3{} && extent == Vec3{});
        if (!tame) return;

        // The second term is several times all the rounding in a plane's distances and in the test itself.
        const float margin = 1.5f * clip_epsilon + reach * 0x1p-18f;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float direction = sweep.end[axis] - sweep.start[axis];
            const float lead = std::copysign(extent[axis] + margin, direction);
            inverse[axis] = 1 / std::copysign(std::max(std::abs(direction), 1e-12f), direction);
            entry_face[axis] = axis + (std::signbit(direction) ? 3 : 0);
            exit_face[axis] = axis + (std::signbit(direction) ? 0 : 3);
            entry_origin[axis] = sweep.start[axis] + lead;
            exit_origin[axis] = sweep.start[axis] - lead;
            if (sweep.is_ray && border_starts.may_start_on(exit_face[axis], sweep.start[axis])) {
                exit_origin[axis] = -std::copysign(2 * boundless, direction);
            }
        }
    }

    /// Whether the move meets the box by `fraction`.
    bool meets(const Faces& faces, float fraction) const {
        float enter = 0;
        float leave = fraction;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            enter = std::max(enter, (faces[entry_face[axis]] - entry_origin[axis]) * inverse[axis]);
            leave = std::min(leave, (faces[exit_face[axis]] - exit_origin[axis]) * inverse[axis]);
        }
        return enter <= leave;
    }

    bool tame = true;  ///< If not, the rest is unset and the query must take the plain path.
    std::array<std::size_t, 3> entry_face;
    std::array<std::size_t, 3> exit_face;
    Vec3 entry_origin;
    Vec3 exit_origin;
    Vec3 inverse;
};

}  // namespace urtext::quake3::collision
