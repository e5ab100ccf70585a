// A Quake 3 game's models, players and demos, loaded to be drawn or exported. All here throws a Failure.
#pragma once

#include "formats/quake3/verdicts.hpp"

namespace urtext::formats {

/// Those of GameOptions::module. Null if the game's own module is meant.
const std::vector<quake3::Item>* named_items_of(const Game& game);

/// `file` has a name in its game, under which it takes the place of what the game has.
quake3::Figure figure_of(const Target& file, const SceneOptions& options, const quake3::SkinnedFile& model);
quake3::Figure player_figure_of(const Target& file, const SceneOptions& options, std::string_view player);

quake3::Replay replay_in(const Game& game, const SceneOptions& options,
                         std::function<quake3::DemoReader()> open);

}  // namespace urtext::formats
