// A model outside any level.
#pragma once

#include "idtech4/drawing/layout.hpp"

namespace urtext::idtech4 {

/// Its first instance is the model, and any others are attached to that.
struct StandaloneModel {
    Declarations declarations;
    Layout layout = {};
    Warnings warnings = {};
};

/// The entityDef of that name if it has a model, or else the model declaration. Null if there is neither.
const Declaration* find_declared_model(const Declarations& declarations, std::string_view name);
/// Sorted.
std::vector<std::string> declared_model_names(const Declarations& declarations);
/// Throws a Failure if there is nothing to show.
StandaloneModel declared_model(const Declarations& declarations, std::string_view name);

/// Adds an animation named after `file`. Fails if it is broken or does not fit the mesh.
[[nodiscard]] Result<void> add_animation(Rig& rig, const Result<Blob>& content, const std::string& file);
/// Adds the animations that a model declaration gives the mesh, or else those in its folder that fit.
void add_own_animations(Rig& rig, StandaloneModel& model, std::string_view name_in_game);

}  // namespace urtext::idtech4
