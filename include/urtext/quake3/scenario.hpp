// Scripted games. Each has a server of its own, as in server.hpp, and calls back on the caller's thread. A
// bad line is an error with its number, and so is a module's fault. An `expect` that does not hold is only
// counted.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "urtext/quake3/demo.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::quake3 {

/// The game as one player sees it, in each frame that this player is in it.
struct DemoRecording {
    DemoOutput output;
    std::int32_t protocol = 71;  ///< From 66 to 71, which differ only in the file's extension.
    std::optional<std::int32_t> slot =
        {};  ///< By default the lowest that plays in the first frame with a player.
};

struct ScenarioOptions {
    ServerOptions server = {};
    /// Receives the table of states line by line, its header first.
    std::function<void(std::string_view line)> states = {};

    /// Receives each `expect` that did not hold, and each client that the module refused.
    std::function<void(const Warning& failure)> failed = {};
    /// Called once for each file that the module could not write because of its name, and when a player's
    /// position or velocity becomes NaN.
    std::function<void(const Warning& warning)> warned = {};
    /// Called after each frame with how many have been played, and how many the scenario has.
    std::function<void(std::int64_t played, std::int64_t frames)> progress = {};
    /// If the player never comes, that is an `invalid_argument`. If the game fails, the demo lacks only its
    /// end marker.
    std::optional<DemoRecording> demo = {};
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
