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

/// Adds the files that `names` give. A bare name is looked for on disk only if the mesh `is_on_disk` too.
/// With none, it adds those that a declaration gives the mesh, or else those in its folder that fit. Throws a
/// Failure.
void add_animations(StandaloneModel& model, std::string_view name_in_game,
                    const std::vector<std::string>& names, bool is_on_disk);

}  // namespace urtext::idtech4
