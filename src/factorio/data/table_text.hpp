// Tables as people type them or as Urtext prints them: columns between white space, with an optional header
// that starts "x y", blank lines, and comments from "#". Positions are in tiles. These are pure functions
// whose results own their text. A bad line is an error with its number. `name` is for messages.
#pragma once

#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {

/// `x y`. Further columns are allowed only under a header.
[[nodiscard]] Result<std::vector<Point>> parse_points(std::string_view text, std::string_view name = {});
/// `x y name`.
[[nodiscard]] Result<std::vector<Entity>> parse_entities(std::string_view text, std::string_view name = {});
/// `x y orientation`.
[[nodiscard]] Result<std::vector<Cliff>> parse_cliffs(std::string_view text, std::string_view name = {});
/// Whether its first row is the header of such a table, or a cliff.
bool is_cliff_table(std::string_view text);

}  // namespace urtext::factorio
