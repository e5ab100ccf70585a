// What `check --needs`, `check --pack`, `ls --level` and `extract --level` share.
#pragma once

#include "cli/common.hpp"

namespace urtext::cli {

/// What the level needs. Prints what is broken.
std::vector<Dependency> needs_of(const Game& game, const std::string& level);

/// Prints what is missing or unknown, and gives `problems` if there is any.
Status report_gaps(const std::vector<Dependency>& needs);

/// Leaves out what `base` has with the same name and content.
void drop_what_base_has(std::vector<Dependency>& needs, const Game& base);

/// An archive of those that were found, in the order of search, which decides among Quake 3's scripts.
[[nodiscard]] Result<Blob> archive_of(const Game& game, const std::vector<Dependency>& needs);

}  // namespace urtext::cli
