#pragma once

#include "core/vector_math.hpp"
#include "urtext/core/keys.hpp"
#include "urtext/idtech4/md5.hpp"

namespace urtext::idtech4 {

struct Transform {
    Vec3 origin{};
    Axis axes = identity_axis;

    /// From "origin", and "rotation" or "angle". Where there are keys with `prefix` in front, those count.
    static Transform of(const Keys& keys, const std::string& prefix = {});
    static Transform of(const JointPose& joint);

    Vec3 turned(const Vec3& own) const { return axes[0] * own[0] + axes[1] * own[1] + axes[2] * own[2]; }
    Vec3 point_at(const Vec3& own) const { return origin + turned(own); }
    /// For one that is given in this one's space.
    Transform placed(const Transform& own) const;
    /// Its axes must be square and of length 1.
    Transform inverse() const;
};

}  // namespace urtext::idtech4
