// The table's ways to a scene, and what drawing shares with them. Each throws a Failure.
#pragma once

#include "formats/format.hpp"
#include "idtech4/drawing/standalone_model.hpp"
#include "urtext/formats/level.hpp"

namespace urtext::formats {

scene::Scene level_scene(const Target& target, const SceneOptions& options);
scene::Scene idtech4_model_scene(const Target& target, const SceneOptions& options);
scene::Scene cm_scene(const Target& target, const SceneOptions& options);
scene::Scene xna_scene(const Target& target, const SceneOptions& options);

/// Without the cache. is_level() must hold.
AnyLevel load_level_of(const Target& target, unsigned jobs);
scene::Scene scene_of_level(const AnyLevel& level, const SearchPath& files, std::string_view entity_filter,
                            bool collision);

idtech4::StandaloneModel load_idtech4_model(const Target& target, const std::vector<std::string>& animations);

/// Its name without folders and extension.
std::string stem_of(const Target& target);

}  // namespace urtext::formats
