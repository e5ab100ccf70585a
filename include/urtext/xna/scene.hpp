#pragma once

#include "urtext/scene/scene.hpp"
#include "urtext/xna/model.hpp"

namespace urtext::xna {

/// Bones become nodes, and a unit is taken as a metre. A tag of SkinnedModel.SkinningData gives a skin and
/// its animations. A material keeps its colours, and its diffuse texture if a ContentManager has found that.
[[nodiscard]] Result<scene::Scene> to_scene(const Model& model);

}  // namespace urtext::xna
