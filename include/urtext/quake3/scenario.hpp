// Scripted games. Each has a server of its own, as in server.hpp, and calls back on the caller's thread. A
// bad line is an error with its number, and so is a module's fault. An `expect` that does not hold is only
// counted.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "urtext/quake3/server.hpp"

namespace urtext::quake3 {

struct ScenarioOptions {
    ServerOptions server = {};
    /// Receives the table of states line by line, its header first.
    std::function<void(std::string_view line)> states = {};

    /// Receives each `expect` that did not hold, and each client that the module refused.
    std::function<void(const Warning& failure)> failed = {};
    /// Called once for each file that the module could not write because of its name.
    std::function<void(const Warning& warning)> warned = {};
    /// Called after each frame with how many have been played, and how many the scenario has.
    std::function<void(std::int64_t played, std::int64_t frames)> progress = {};
};

struct ScenarioOutcome {
    std::int64_t frames = 0;
    std::int64_t expectations = 0;
    std::int64_t failures = 0;
};

/// Plays a scenario, in the language that docs/scenarios.md describes, and shuts the game down. The whole
/// text is checked before any of it is played. `name` is for messages.
[[nodiscard]] Result<ScenarioOutcome> play(std::string_view scenario, const SearchPath& game,
                                           ScenarioOptions options = {}, std::string_view name = {});

}  // namespace urtext::quake3
