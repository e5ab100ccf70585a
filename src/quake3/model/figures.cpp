#include "quake3/model/figures.hpp"

#include "core/portable_math.hpp"
#include "quake3/frame.hpp"

namespace urtext::quake3 {
namespace {

float yaw_of(double milliseconds, double period) {
    return f32(std::fmod(milliseconds, period) * 360 / period);
}

/// `turn` acts before the tag's own.
PosedModel on_tag(const Model* model, const PosedModel& parent, std::string_view tag, const Vec3& turn = {},
                  const FrameBlend& frames = {}) {
    const Pose place = attached(tag_pose(parent.model->details[0].mesh, tag, parent.frames), parent.pose);
    return {model, attached(pose_at({}, turn), place), frames, parent.lit_at};
}

void add_with_barrel(std::vector<PosedModel>& posed, const PosedModel& weapon, const Model* barrel) {
    posed.push_back(weapon);
    if (barrel != nullptr) posed.push_back(on_tag(barrel, weapon, "tag_barrel"));
}

}  // namespace

Pose pose_at(const Vec3& origin, const Vec3& angles) {
    return {origin, Frame(angles).rows};
}

void add_posed(std::vector<PosedModel>& posed, std::span<const Model> models, const Look& look,
               const Vec3& origin, std::int32_t number, double milliseconds) {
    using enum Item::Type;
    const Model* const model = model_at(models, look.model);
    if (model == nullptr) return;
    Pose pose{origin};
    if (look.type != none) {
        const float lift = 4 + 4 * f32(math::cos((milliseconds + 1000) * (0.005 + 0.00001 * number)));
        pose = pose_at(origin + Vec3{0, 0, lift},
                       {0, yaw_of(milliseconds, look.type == health ? 1024 : 2048), 0});
    }
    // A weapon's origin is its grip, but it turns about its middle.
    if (look.type == weapon) {
        const Bounds& bounds = model->details[0].mesh.frames[0].bounds;
        pose.origin = attached({-midpoint(bounds.mins, bounds.maxs)}, pose).origin + Vec3{0, 0, 8};
        for (Vec3& axis : pose.axes) axis = axis * 1.5f;
    }
    add_with_barrel(posed, {model, pose, {}, pose.origin}, model_at(models, look.barrel));
    if (const Model* const second = model_at(models, look.second_model)) {
        pose = look.type == powerup
                   ? pose_at(pose.origin + Vec3{0, 0, 12}, {0, -yaw_of(milliseconds, 1024), 0})
                   : Pose{pose.origin};
        posed.push_back({second, pose, {}, pose.origin});
    }
}

void add_posed(std::vector<PosedModel>& posed, std::span<const Model> models, const PlayerLook& player,
               const Posture& posture) {
    const auto [pitch, yaw, roll] = posture.view_angles;
    const float nod = std::remainder(pitch, 360.0f);
    const float lean = player.animations.has_fixed_torso ? 0 : 0.75f * nod;
    const PosedModel legs{&models[player.legs], pose_at(posture.origin, {0, yaw, 0}), posture.legs,
                          posture.origin};
    const PosedModel torso = on_tag(&models[player.torso], legs, "tag_torso", {lean, 0, 0}, posture.torso);
    posed.insert(posed.end(),
                 {legs, torso, on_tag(&models[player.head], torso, "tag_head", {nod - lean, 0, roll})});
    if (const Model* const weapon = model_at(models, posture.weapon.model))
        add_with_barrel(posed, on_tag(weapon, torso, "tag_weapon"), model_at(models, posture.weapon.barrel));
}

}  // namespace urtext::quake3
