#pragma once

#include "cli/options.hpp"
#include "urtext/quake3/qvm.hpp"

namespace urtext::cli {

struct ModuleOptions : Common {
    std::string module;
    std::string map;

    /// The module and --map, then `own` and the shared options.
    std::vector<Argument> with_module(std::vector<Argument> own);
};

/// A QVM with its symbols: those that --map names, or else those in a .map file beside it.
struct ModuleTarget {
    ModuleTarget(const Game& game, const ModuleOptions& options);

    Target file;
    quake3::Qvm module;
    quake3::Symbols symbols;
};

}  // namespace urtext::cli
