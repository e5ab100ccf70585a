// Loading a level of any engine, in that engine's units. The content is constant, may be read on any thread,
// and outlives the generation. A broken level is an error, and what it lacks a warning.
#pragma once

#include <variant>

#include "urtext/formats/game.hpp"
#include "urtext/idtech4/level.hpp"
#include "urtext/quake3/level.hpp"
#include "urtext/scene/scene.hpp"
#include "urtext/xna/level.hpp"

namespace urtext {

/// Later releases may add engines.
using AnyLevel = std::variant<quake3::Level, idtech4::Level, xna::Level>;

struct LoadedLevel {
    AnyLevel content;
    /// Published and still open, so that what is loaded on demand joins the cache too.
    level::Generation generation;

    const Warnings& warnings() const&;
    Warnings warnings() const&& { return warnings(); }
};

/// `target` is as for Game::open(). A file on disk is loaded from the game folder that it seems to belong to,
/// in front of `game`. The pure list and entity filter are the game's.
[[nodiscard]] Result<LoadedLevel> load_level(const Game& game, std::string_view target,
                                             level::Options options = {});

/// What is drawn, or the collision geometry. Its generation may be closed.
[[nodiscard]] Result<scene::Scene> scene_of(const LoadedLevel& level, bool collision = false);

}  // namespace urtext
