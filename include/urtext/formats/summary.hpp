// What `urtext info` prints, in the file's own units. The result owns all that it holds, and any number of
// threads may ask at once. A broken file is `malformed`, and one of no known format `unsupported`.
#pragma once

#include "urtext/core/error.hpp"
#include "urtext/formats/game.hpp"
#include "urtext/report/record.hpp"

namespace urtext {

struct Summary {
    Record fields;  ///< "file" and "format", then the format's own. Later releases may add more.
    Warnings warnings;
};

/// Tells the format from the content, or from the name where it has no signature, and loads the whole file.
[[nodiscard]] Result<Summary> summary_of(const Target& target);
/// For an id Tech 4 .proc or static model: counts and CRCs of what the engine makes of it with the game's
/// materials.
[[nodiscard]] Result<Summary> finished_summary_of(const Target& target);

}  // namespace urtext
