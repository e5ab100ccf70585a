// Opens a Quake 3 game module with its symbols. The result owns all that it holds, and any number of threads
// may ask at once.
#pragma once

#include "urtext/formats/game.hpp"
#include "urtext/quake3/qvm.hpp"

namespace urtext {

struct OpenedModule {
    quake3::Qvm module;
    quake3::Symbols symbols = {};
    Warnings warnings = {};
};

/// The symbols are those of `map`, or else of a .map file beside the module, which may be absent or broken.
[[nodiscard]] Result<OpenedModule> open_module(const Target& file, const std::optional<Target>& map = {});

}  // namespace urtext
