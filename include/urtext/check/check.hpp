// What is broken, missing or hidden in a game, a mod or one file. docs/check.md lists the findings. An
// Outcome owns all that it holds. Any number of threads may check at once. Bad content is a finding, never an
// error, and so is a game of which nothing could be checked.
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
    Code code = Code::none;  ///< Its row gives the kind, the severity and the advice.
    std::string name =
        {};  ///< The whole name of what it is about: a file in the game, a material or the like.
};

/// As `urtext check --json` prints it.
Record to_record(const Finding& finding);

struct Options {
    std::string glob = "*";  ///< Only these files.
    /// Only what concerns these mounted folders and archives, such as a mod's. Empty for all.
    std::vector<std::filesystem::path> within = {};
    unsigned jobs = 0;  ///< Threads. 0: one for each processor. It never changes the findings.
    /// Is told, on any of those threads, how many files are done.
    std::function<void(std::size_t done, std::size_t files)> progress = {};
    /// Otherwise, where the base game is plainly not mounted, one finding says so in place of these.
    bool lists_each_missing = false;
};

struct Outcome {
    std::vector<Finding> findings;  ///< The gravest first, then by kind, code and place.
    std::size_t files = 0;          ///< That were read.
    std::size_t levels = 0;         ///< That were followed to what they need.
    std::string dialect = {};       ///< That was judged, if the engine has any.
};

[[nodiscard]] Result<Outcome> check_game(const Game& game, const Options& options = {});
/// A level finds what it needs in its game or folder. Of the options only `lists_each_missing` counts.
[[nodiscard]] Result<Outcome> check_target(const Target& target, const Options& options = {});
/// A folder or an archive is mounted over the game, and judged by what concerns it. It sets `glob` and
/// `within`.
[[nodiscard]] Result<Outcome> check_resolved(const Game& game, const Resolved& target, Options options = {});

/// Removes the findings that `baseline` has, and gives how many those were. It is to_json() of earlier ones,
/// a line for each. Findings match by their code, their name and the last part of their file's name. `name`
/// is for messages.
[[nodiscard]] Result<std::size_t> drop_known(std::vector<Finding>& findings, std::string_view baseline,
                                             std::string_view name = {});

}  // namespace urtext::check
