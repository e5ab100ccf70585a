#include "core/failure.hpp"
#include "idtech4/scene/models.hpp"
#include "idtech4/scene/shapes.hpp"

namespace urtext::idtech4 {
namespace {

scene::Transform transform_of(const JointPose& pose) {
    const auto [x, y, z, w] = pose.orientation;
    const Vec3 axis = scene::direction_from_z_up({-x, -y, -z});
    return {scene::point_from_z_up(pose.position), {axis[0], axis[1], axis[2], w}};
}

/// Joint i becomes node i + 1, under one that holds them all.
void add_skeleton(const Skeleton& skeleton, scene::Scene& made) {
    made.nodes.push_back({"skeleton"});
    scene::Skin skin;
    for (std::int32_t joint = 0; joint < std::ssize(skeleton); ++joint) {
        // A parent that comes later can have no animation, and is skipped.
        const std::int32_t parent = skeleton.parents[joint] < joint ? skeleton.parents[joint] : -1;
        const scene::Matrix bound = scene::composed(transform_of(skeleton.pose[joint]));
        skin.joints.push_back(scene::append(
            made.nodes,
            scene::Node{
                std::string(skeleton.names[joint]), parent + 1,
                scene::decomposed(parent < 0 ? bound : scene::product(skin.inverse_binds[parent], bound))}));
        skin.inverse_binds.push_back(scene::inverse(bound));
    }
    made.skins.push_back(std::move(skin));
}

scene::Animation animation_of(const StandaloneModel::Animation& source, WorkBudget& budget) {
    const Md5Anim& anim = source.frames;
    budget.spend(anim.frame_count() * anim.skeleton.size(), "vertices to show");
    scene::Animation made{source.name};
    for (std::int32_t joint = 0; joint < std::ssize(anim.skeleton); ++joint)
        made.tracks.push_back({joint + 1});
    for (std::int64_t frame = 0; frame < std::ssize(anim.bounds); ++frame) {
        const std::vector<JointPose> pose = pose_in_frame(anim, frame);
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            made.tracks[joint].seconds.push_back(static_cast<float>(frame) /
                                                 static_cast<float>(anim.frame_rate));
            made.tracks[joint].poses.push_back(transform_of(pose[joint]));
        }
    }
    return made;
}

}  // namespace

scene::Scene model_scene(const StandaloneModel& model) {
    scene::Scene made{.warnings = model.warnings};
    const bool is_skinned = model.mesh && model.mesh->skeleton.size() > 0;
    if (is_skinned) add_skeleton(model.mesh->skeleton, made);
    MaterialCache materials(model.declarations);
    const std::int32_t mesh =
        ShapeConverter(made, materials).add(model.shape, is_skinned ? &*model.mesh : nullptr);
    made.nodes.push_back({.name = model.shape.name, .mesh = mesh, .skin = is_skinned ? 0 : scene::none});
    WorkBudget budget = WorkBudget::for_vertices();
    for (const StandaloneModel::Animation& animation : model.animations)
        made.animations.push_back(animation_of(animation, budget));
    std::ranges::move(materials.warnings(), std::back_inserter(made.warnings));
    return made;
}

}  // namespace urtext::idtech4
