// The files that a script includes. The script is not compiled.
#pragma once

#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

struct ScriptFiles {
    /// The script and all that it leads to, each once.
    std::vector<Need> needs;
    /// What stops the engine's preprocessor, such as an include that the game lacks.
    Warnings warnings;
};

ScriptFiles follow_script(const SearchPath& files, const FoundFile& script, const std::string& needed_by,
                          const DialectRules& rules);

}  // namespace urtext::idtech4
