// A model outside any level.
#pragma once

#include "idtech4/drawing/layout.hpp"

namespace urtext::idtech4 {

struct StandaloneModel {
    struct Animation {
        std::string name;
        Md5Anim frames;
    };

    Declarations declarations;
    Shape shape = {};  ///< At rest.
    std::optional<Md5Mesh> mesh = {};
    std::vector<Animation> animations = {};  ///< Each fits the mesh.
    Warnings warnings = {};
};

/// Adds an animation named after `file`. Fails if it is broken or does not fit the mesh.
[[nodiscard]] Result<void> add_animation(StandaloneModel& model, const Result<Blob>& content,
                                         const std::string& file);
/// Adds the animations that a model declaration gives the mesh, or else those in its folder that fit.
void add_own_animations(StandaloneModel& model, std::string_view name_in_game);

}  // namespace urtext::idtech4
