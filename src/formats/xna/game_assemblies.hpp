#pragma once

#include "urtext/formats/game.hpp"

namespace urtext::formats {

/// The game's types, and behind them those of the assemblies beside the Content folder that holds the target.
/// Those are read only when a file names a type that the game's lack.
xna::GameTypes types_for(const Target& target);

}  // namespace urtext::formats
