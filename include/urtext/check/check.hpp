// What is broken, missing or hidden in a game, a mod or one file. docs/check.md lists the findings. An
// Outcome owns all that it holds. Any number of threads may check at once. Bad content is a finding, never an
// error.
#pragma once

#include "urtext/formats/game.hpp"

namespace urtext::check {

struct Finding {
    Kind kind = Kind::broken;
    Severity severity = Severity::error;
    Place place;
    std::string message;
    std::string advice;  ///< What to do.
    /// For what is hidden: the archive or folder that holds it, and the one that hides it.
    std::string hidden_in = {}, hidden_by = {};
};

struct Options {
    std::string glob = "*";  ///< Only these files.
    /// Only what concerns these mounted folders and archives, such as a mod's. Empty for all.
    std::vector<std::filesystem::path> within = {};
    unsigned jobs = 0;  ///< Threads. 0: one for each processor. It never changes the findings.
    /// Is told, on any of those threads, how far the files have been got through.
    std::function<void(std::size_t done, std::size_t files)> progress = {};
};

struct Outcome {
    std::vector<Finding> findings;  ///< The gravest first, then by kind and place.
    std::size_t files = 0;          ///< That were read.
    std::size_t levels = 0;         ///< That were followed to what they need.
};

[[nodiscard]] Result<Outcome> check_game(const Game& game, const Options& options = {});
/// A level finds what it needs in its game or folder.
[[nodiscard]] Result<Outcome> check_target(const Target& target);

}  // namespace urtext::check
