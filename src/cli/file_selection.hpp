#pragma once

#include "cli/common.hpp"

namespace urtext::cli {

/// The options by which `ls` and `extract` choose a game's files.
struct FileSelection : Common {
    std::string pattern = "*";
    std::string level;

    /// The pattern, `own`, and then the other options.
    std::vector<Argument> with_selection(bool needs_pattern, std::vector<Argument> own);

    struct Chosen {
        std::vector<Dependency> files;  ///< Each was found. Without --level its loose name is its own.
        Status status = Status::success;
    };

    /// What matches the pattern and, with --level, is needed by that level. What the level lacks is printed.
    Chosen select(const Game& game) const;
    Status report_no_match() const;
};

Record file_record(const FoundFile& file);

/// What the level needs. Prints what is broken.
std::vector<Dependency> needs_of(const Game& game, const std::string& level);
/// Prints what is missing or unknown, and gives `problems` if there is any.
Status report_gaps(const std::vector<Dependency>& needs);

}  // namespace urtext::cli
