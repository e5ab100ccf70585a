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

    /// What no output may replace: the targets, the schemas and the game's archives.
    std::vector<std::filesystem::path> inputs(const Game& game,
                                              const std::vector<std::string>& targets) const;
    /// Opens -o.
    Output open_output(const Game& game, const std::vector<std::string>& targets = {}) const;
};

}  // namespace urtext::cli
