// Quake 3 levels as scenes, in metres and with y up. A scene keeps alive what it shares with its level, which
// must be as load_level() returned it. Any number of threads may convert one level. What is missing is a
// warning of the scene.
#pragma once

#include "urtext/quake3/level.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::quake3 {

/// What is drawn, with a node for each entity under which an item's models stand, and the sky in one of its
/// own; lights, and a camera. Materials are prelit, so see scene::baked(). A material's stages are blended
/// into one picture. With `files`, JPEG images are embedded without being encoded again.
[[nodiscard]] Result<scene::Scene> to_scene(const Level& level, const SearchPath& files = SearchPath());

/// Brushes and the facets of patches, with a material for each kind of contents.
[[nodiscard]] Result<scene::Scene> collision_scene(const Level& level);

}  // namespace urtext::quake3
