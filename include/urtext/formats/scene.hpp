// Any level or model as a scene, in metres, which scene::encode_glb() writes. The scene keeps alive all that
// it needs, and any number of threads may ask at once. A broken target is an error, and what it lacks a
// warning of the scene.
#pragma once

#include "urtext/formats/game.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext {

struct SceneOptions {
    bool collision = false;  ///< In place of what is drawn.
    /// For an MD5 mesh: names in its game, or paths as for Game::open(). By default those that its
    /// declarations name, or else those in its folder that fit.
    std::vector<std::string> animations = {};
    unsigned jobs = 0;  ///< Threads. 0: one for each processor.
    /// Counts the assets of a level as it is loaded, and then, in an export, its images.
    ProgressSink progress = {};
    bool animated = false;  ///< The characters of an id Tech 4 level get skins, and their animations.
};

/// Whether it is a level, and not a model or the like: a .bsp, .map, .proc or .MD5RProc.
bool is_level(const Target& target);
/// Whether it is a Quake 3 demo, which can be drawn but has no scene.
bool is_demo(const Target& target);

/// The names of all that has a scene: the levels, then players or what is declared, then the files of models.
/// Whether an XNB holds a model is not known before it is read, so all of those are listed.
[[nodiscard]] Result<std::vector<std::string>> scene_names(const Game& game);

/// A level is read again from its game or folder, with all that it needs, and without the cache.
[[nodiscard]] Result<scene::Scene> scene_of(const Target& target, const SceneOptions& options = {});

}  // namespace urtext
