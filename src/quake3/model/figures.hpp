// Items and players as the game's client puts them together.
#pragma once

#include <map>

#include "urtext/image/texture.hpp"
#include "urtext/quake3/model.hpp"

namespace urtext::quake3 {

/// Models that belong to no level, with the images of their materials as in a Level.
struct ModelSet {
    std::vector<Model> models = {};
    std::map<std::string, Texture> images = {};
    std::map<std::string, std::string> image_files = {};
    Warnings warnings = {};
};

/// Its parts are indices of models.
struct PlayerLook {
    std::int32_t legs = -1, torso = -1, head = -1;
    PlayerAnimations animations = {};
};

/// A player, or else the first of the models.
struct Figure {
    ModelSet set;
    std::optional<PlayerLook> player = {};
};

/// Null for -1, and for a model that could not be loaded.
inline const Model* model_at(std::span<const Model> models, std::int32_t index) {
    return index < 0 || models[index].details.empty() ? nullptr : &models[index];
}

struct PosedModel {
    const Model* model = nullptr;
    Pose pose = {};
    FrameBlend frames = {};
    Vec3 lit_at{};  ///< The parts of one thing share a sample of the light.
};

Pose pose_at(const Vec3& origin, const Vec3& angles);

/// `number` is the entity's, which sets how fast an item bobs.
void add_posed(std::vector<PosedModel>& posed, std::span<const Model> models, const Look& look,
               const Vec3& origin, std::int32_t number, double milliseconds);

struct Posture {
    Vec3 origin{}, view_angles{};
    FrameBlend legs = {}, torso = {};
    Look weapon = {};
};

void add_posed(std::vector<PosedModel>& posed, std::span<const Model> models, const PlayerLook& player,
               const Posture& posture);

}  // namespace urtext::quake3
