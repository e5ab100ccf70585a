#include "idtech4/drawing/rig.hpp"

#include "core/failure.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {

const Rig::Animation* Rig::find(std::string_view name) const {
    auto found = std::ranges::find(animations, name, &Animation::name);
    if (found == animations.end())
        found = std::ranges::find(animations, name,
                                  [](const Animation& one) { return without_number(one.name); });
    return found == animations.end() || name.empty() ? nullptr : &*found;
}

std::optional<std::int32_t> Rig::joint_named(std::string_view name) const {
    for (std::int32_t joint = 0; joint < std::ssize(mesh.skeleton) && !name.empty(); ++joint) {
        if (equal_without_case(mesh.skeleton.names[joint], name)) return joint;
    }
    return std::nullopt;
}

std::vector<JointPose> Rig::pose_in(const Animation* animation, std::int64_t milliseconds) const {
    std::vector<JointPose> pose =
        animation != nullptr ? to_model_space(animation->frames, pose_at(animation->frames, milliseconds))
                             : std::vector(mesh.skeleton.pose.begin(), mesh.skeleton.pose.end());
    for (JointPose& joint : pose) joint.position = joint.position + offset;
    return pose;
}

Geometry Rig::geometry_in(const Animation* animation, std::int64_t milliseconds) const {
    return animation == nullptr && offset == Vec3{} ? bound
                                                    : unwrap(skin(mesh, pose_in(animation, milliseconds)));
}

}  // namespace urtext::idtech4
