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

/// Fails if it is broken or does not fit the mesh. The name of the `file` gives it its own.
[[nodiscard]] Result<void> add_animation(StandaloneModel& model, const Result<Blob>& content,
                                         const std::string& file);
/// Adds those that a declaration gives the mesh, or else those in its folder that fit.
void add_own_animations(StandaloneModel& model, std::string_view name_in_game);

}  // namespace urtext::idtech4
