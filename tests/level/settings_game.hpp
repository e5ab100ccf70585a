// A level in which each of id Tech 4's load settings has something to act on.
#pragma once

#include "support/sample_games.hpp"

namespace urtext::testing {

/// The level "one" of sample_idtech4_game(), with more. Quake 4's, unless its guides are taken out.
GameFiles game_for_settings();

/// From NAME=VALUE, between spaces.
decltype(level::Options::settings) settings_in(const std::string& text);

/// A black square of DXT1, with all its levels.
std::string dxt1_file(int side);

}  // namespace urtext::testing
