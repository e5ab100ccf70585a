// How an install's definitions are made, by Definitions::from_game(). These are plain values.
#pragma once

#include <chrono>
#include <filesystem>

#include "urtext/core/progress.hpp"
#include "urtext/files/source.hpp"
#include "urtext/level/options.hpp"

namespace urtext::factorio {

struct GameOptions {
    /// The game's `mods` folder. If it is empty, the install's own mods run, with their default settings.
    std::filesystem::path mods = {};
    /// The result is kept in the level cache. Only `enabled`, `folder`, `most_bytes`, `read` and `write` act.
    level::CacheOptions cache = {};
    /// What one run of a stage may take, for all mods together. A step is about one instruction of Lua.
    std::uint64_t most_steps = std::uint64_t{1} << 32;
    std::uint64_t most_bytes = 2048 * level::mebibyte;
    std::chrono::milliseconds most_time = std::chrono::minutes(10);
    /// Is also called while a mod runs, so that cancel_call() can stop it.
    ProgressSink progress = {};
    FileObserver on_use = {};
};

struct GameReport {
    /// The active ones in the order of loading, each as "NAME VERSION".
    std::vector<std::string> mods;
    Warnings warnings;
    bool was_cached = false;
};

}  // namespace urtext::factorio
