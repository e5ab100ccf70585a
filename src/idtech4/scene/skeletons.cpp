#include "idtech4/scene/skeletons.hpp"

#include "scene/building.hpp"

namespace urtext::idtech4 {
namespace {

/// What a node or a channel costs in the file's JSON, in vertices.
constexpr std::uint64_t item_cost = 8;

scene::Transform transform_of(const JointPose& pose) {
    const auto [x, y, z, w] = pose.orientation;
    const Vec3 axis = scene::direction_from_z_up({-x, -y, -z});
    return {scene::point_from_z_up(pose.position), {axis[0], axis[1], axis[2], w}};
}

}  // namespace

std::int32_t Skeletons::add(const Shape& shape, std::int32_t node) {
    const Skeleton& skeleton = shape.rig->mesh.skeleton;
    budget_.spend(item_cost * skeleton.size(), "vertices to show");
    const std::vector<JointPose> pose = shape.rig->pose_in(shape.pose);
    scene::Skin skin;
    for (std::int32_t joint = 0; joint < std::ssize(skeleton); ++joint) {
        // A parent listed after its child is ignored: no animation can have such a skeleton.
        const std::int32_t parent = skeleton.parents[joint] < joint ? skeleton.parents[joint] : -1;
        scene::Matrix own = scene::composed(transform_of(pose[joint]));
        if (parent >= 0)
            own = scene::product(scene::inverse(scene::composed(transform_of(pose[parent]))), own);
        skin.joints.push_back(
            scene::append(scene_.nodes, {std::string(skeleton.names[joint]),
                                         parent < 0 ? node : skin.joints[parent], scene::decomposed(own)}));
        skin.inverse_binds.push_back(scene::inverse(scene::composed(transform_of(skeleton.pose[joint]))));
    }
    const auto known = std::ranges::find(users_, shape.rig.get(), &Users::rig);
    (known != users_.end() ? *known : users_.emplace_back(Users{shape.rig.get(), {}}))
        .first_joints.push_back(skin.joints[0]);
    return scene::append(scene_.skins, std::move(skin));
}

scene::Animation Skeletons::converted(const Rig::Animation& animation, const Users& users) {
    const Md5Anim& anim = animation.frames;
    budget_.spend((anim.frame_count() + item_cost * users.first_joints.size()) * anim.skeleton.size(),
                  "vertices to show");
    const auto seconds_at = [&](std::int64_t frame) {
        return static_cast<float>(frame) / static_cast<float>(anim.frame_rate);
    };
    scene::Animation made{animation.name};
    for (std::int32_t joint = 0; joint < std::ssize(anim.skeleton); ++joint) {
        scene::Animation::Track& track =
            made.tracks.emplace_back(scene::Animation::Track{users.first_joints[0] + joint});
        for (const std::int32_t first : std::span(users.first_joints).subspan(1))
            track.other_nodes.push_back(first + joint);
    }
    for (std::int64_t frame = 0; frame < std::ssize(anim.bounds); ++frame) {
        std::vector<JointPose> pose = pose_in_frame(anim, frame);
        pose[0].position = pose[0].position + users.rig->offset;
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            made.tracks[joint].seconds.push_back(seconds_at(frame));
            made.tracks[joint].poses.push_back(transform_of(pose[joint]));
        }
    }
    for (const auto& [frame, text] : animation.commands) {
        if (frame <= anim.frame_count())
            made.commands.push_back({static_cast<std::int32_t>(frame), seconds_at(frame - 1), text});
    }
    return made;
}

void Skeletons::add_animations() {
    for (const Users& users : users_) {
        for (const Rig::Animation& animation : users.rig->animations)
            scene_.animations.push_back(converted(animation, users));
    }
}

}  // namespace urtext::idtech4
