#pragma once

#include "support/desk.hpp"

namespace urtext::testing {

/// What the manual's examples find in their folder: OpenArena as `baseoa` and its native game module as
/// `qagamex86_64.so`, a small Doom 3 game as `base`, and a small XNA game as `Content`.
void add_example_games(const Desk& desk);

}  // namespace urtext::testing
