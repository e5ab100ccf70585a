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
[[nodiscard]] Result<Summary> summarise(const Target& target);

}  // namespace urtext
