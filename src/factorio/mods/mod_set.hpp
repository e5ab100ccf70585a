#pragma once

#include "factorio/mods/mod.hpp"
#include "factorio/mods/property.hpp"
#include "urtext/factorio/game.hpp"

namespace urtext::factorio {

/// What the game would load.
struct ModSet {
    Version game_version{};
    std::vector<Mod> mods;  ///< In the order of loading. The first is core.
    Property saved_settings;
    std::string settings_file;  ///< That they are from.
    Warnings warnings;

    const Mod* find(std::string_view name) const;
};

/// Throws a Failure.
ModSet find_mods(const std::filesystem::path& game, const GameOptions& options);

/// Checks the dependencies of all mods but core, and sorts them. Throws a Failure.
void put_in_load_order(std::vector<Mod>& mods);

}  // namespace urtext::factorio
