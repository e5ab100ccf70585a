// glTF has one image where a material has up to eight stages.
#pragma once

#include <map>
#include <span>

#include "core/work_budget.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/quake3/material.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::quake3 {

inline bool is_lightmap(const Stage& stage) {
    return stage.coordinates == Stage::Coordinates::lightmap;
}

/// Whether its colour is the light at each vertex.
inline bool takes_vertex_light(const Stage& stage) {
    using enum Stage::Generator;
    return stage.color == vertex || stage.color == exact_vertex || stage.color == lighting_diffuse;
}

struct Flattened {
    /// What the light multiplies. Without pixels if that is the shown stage's image as it is.
    Image color = {};
    Image glow = {};  ///< What shows in the dark. Without pixels if nothing does.
    scene::Mixing mixing = scene::Mixing::normal;
};

/// Blends the stages at time 0, where `shown`, which is one of them, has its image. In an opaque material, a
/// stage whose image lies otherwise counts with its mean colour. `budget` counts pixels. Throws a Failure.
Flattened flatten(std::span<const Stage> stages, const Stage& shown,
                  const std::map<std::string, Texture>& images, WorkBudget& budget);

}  // namespace urtext::quake3
