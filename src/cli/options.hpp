// The options that verbs share, and the targets that they name.
#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "urtext/formats/game.hpp"
#include "urtext/report/record.hpp"

namespace urtext::cli {

/// The options of a verb that prints records.
struct Printing {
    std::string output;
    bool json = false;

    /// `own`, followed by these options. A verb that gives -o another meaning lists that itself.
    std::vector<Argument> with(std::vector<Argument> own);

    /// A line for each record with --json, and otherwise a paragraph.
    void print(const std::vector<Record>& records) const;
    void print(const Record& record, bool is_first, Output& target) const;
};

/// The options of a verb that can work inside a game.
struct Common : Printing {
    std::vector<std::string> games;
    std::string engine;
    std::string dialect;
    std::string pure;
    std::string addons;
    std::string entity_filter;
    std::vector<std::string> schemas;
    std::string item_module;
    unsigned jobs = 0;

    /// `own`, followed by these options.
    std::vector<Argument> with(std::vector<Argument> own);

    /// For the verbs that show items.
    Argument module_argument();

    GameOptions game_options() const;
    /// Mounts what --game names, if anything, and prints its warnings.
    Game mount() const;
    std::vector<std::filesystem::path> game_paths() const;
    /// The same, for a verb that makes no sense without a game.
    Game mount_required() const;

    /// What each word stands for. One that means nothing is added to `failures`.
    std::vector<Resolved> resolve(const Game& game, const std::vector<std::string>& words,
                                  ResolveOptions options, std::vector<Error>& failures) const;
    /// The same with each match of a pattern by itself.
    std::vector<Resolved> resolve_each(const Game& game, const std::vector<std::string>& words,
                                       const ResolveOptions& options, std::vector<Error>& failures) const;
};

/// Prints what a listing skipped, but adds to `failures` the folders that could not be read.
void note_skipped(const Warnings& skipped, std::vector<Error>& failures);

/// What the level needs. Prints what is broken.
std::vector<Dependency> needs_of(const Game& game, const std::string& level);
/// Prints what is missing or unknown, and gives `problems` if there is any.
Status report_gaps(const std::vector<Dependency>& needs);

/// For a verb that takes one file.
[[nodiscard]] Result<Target> open_argument(const Game& game, const std::string& word);
/// The word as a call must be given it that takes no bare paths.
std::string spelled_for(const Game& game, const std::string& word);

}  // namespace urtext::cli
