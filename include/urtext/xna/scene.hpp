// XNA models as scenes. A scene keeps alive what it shares with its model, which must be as it was loaded.
// Any number of threads may convert one model. What is missing is a warning of the scene.
#pragma once

#include "urtext/scene/scene.hpp"
#include "urtext/xna/model.hpp"

namespace urtext::xna {

/// Bones become nodes, and a unit is taken as a metre. A tag of SkinnedModel.SkinningData, or Aether's
/// Animations, gives a skin and its animations. A material keeps its colours, and those of its diffuse,
/// normal and specular textures that a ContentManager has found.
[[nodiscard]] Result<scene::Scene> to_scene(const Model& model);

}  // namespace urtext::xna
