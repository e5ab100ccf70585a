#pragma once

#include "factorio/mods/scripts.hpp"

namespace urtext::factorio {

struct StageResult {
    std::string json;   ///< In the form of the game's dump, but with only what concerns the map.
    Warnings warnings;  ///< About the saved settings. They name no file.
    std::vector<ScriptUse> uses;
};

/// Runs the settings stage and the data stage. Throws a Failure.
StageResult run_stages(const ModSet& set, const GameOptions& options);

}  // namespace urtext::factorio
