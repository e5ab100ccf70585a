// From warnings to findings, and what is done with them all at the end.
#pragma once

#include "formats/engine.hpp"
#include "urtext/check/check.hpp"

namespace urtext::check {

/// `name` counts if the warning has none.
Finding& add(Outcome& outcome, const Warning& warning, std::string_view name = {});

/// Where the game plainly lacks its base, one finding at `place` stands for all that is missing.
void fold_missing(Outcome& outcome, const Game& game, const std::string& place);

/// Also drops those that are repeated.
void put_in_order(std::vector<Finding>& findings);

}  // namespace urtext::check
