#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/printing.hpp"
#include "urtext/formats/game.hpp"

namespace urtext::cli {

/// The options of a verb that can work inside a game.
struct Common : Printing {
    std::vector<std::string> games;
    std::string engine;
    std::string pure;
    std::string addons;
    std::string entity_filter;
    std::vector<std::string> schemas;
    unsigned jobs = 0;

    /// `own`, followed by these options.
    std::vector<Argument> with(std::vector<Argument> own);

    GameOptions game_options() const;
    /// Mounts what --game names, if anything, and prints its warnings.
    Game mount() const;
    /// The same, for a verb that makes no sense without a game.
    Game mount_required() const;
};

/// Whether a word of the command line is a path on disk. The library takes a bare one for a name in the game;
/// here it is also a path if the game has no such name, and is not just keeping that very file from being
/// found.
bool is_path_argument(const Game& game, const std::string& word);
/// The word as the library must be given it.
std::string spelled_for(const Game& game, const std::string& word);
[[nodiscard]] Result<Target> open_argument(const Game& game, const std::string& word);

}  // namespace urtext::cli
