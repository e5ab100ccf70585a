#pragma once

#include "core/fast_hash.hpp"
#include "factorio/mods/mod_set.hpp"

namespace urtext::factorio {

/// A file that a stage has asked for. With the same answers, it has the same result.
struct ScriptUse {
    std::string mod, path;
    std::optional<Hash128> content;  ///< Nothing if there is no such file.
};

/// Whether the file is as it was. Throws a Failure.
bool is_unchanged(const ModSet& set, const ScriptUse& use);

struct StageResult {
    std::string json;   ///< In the form of the game's dump, but with only what concerns the map.
    Warnings warnings;  ///< About the saved settings. They name no file.
    std::vector<ScriptUse> uses;
};

/// Runs the settings stage and the data stage. Throws a Failure.
StageResult run_stages(const ModSet& set, const GameOptions& options);

}  // namespace urtext::factorio
