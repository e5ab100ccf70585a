// The window is a program of its own, because SDL's libraries would slow the start of every verb. Both
// programs read the same command line.
#pragma once

#include "cli/level_options.hpp"
#include "cli/view_flags.hpp"

namespace urtext::cli {

struct ViewOptions : LevelFlags {
    std::string target;
    std::string keys;
    bool flies = false;
    ViewFlags view;
};

Verb view_verb(std::function<Status(const ViewOptions&)> run);

/// Becomes urtext-view, which lies beside this program. It returns only by throwing.
Status start_viewer(std::span<const char* const> arguments);

}  // namespace urtext::cli
