#pragma once

#include "idtech4/drawing/transform.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

/// A mesh with at least one joint, and what moves it. A null animation stands for the bind pose.
struct Rig {
    struct Animation {
        std::string name;
        Md5Anim frames;
        std::vector<FrameCommand> commands = {};
    };

    /// That of this name, or else the first that has a number after it. It may be null.
    const Animation* find(std::string_view name) const;
    std::optional<std::int32_t> joint_named(std::string_view name) const;

    /// In model space, with the offset.
    std::vector<JointPose> pose_in(const Animation* animation, std::int64_t milliseconds = 0) const;
    Geometry geometry_in(const Animation* animation, std::int64_t milliseconds = 0) const;

    Md5Mesh mesh;
    Geometry bound;  ///< In the bind pose, without the offset.
    Vec3 offset{};
    std::vector<Animation> animations = {};  ///< Each fits the mesh.
};

}  // namespace urtext::idtech4
