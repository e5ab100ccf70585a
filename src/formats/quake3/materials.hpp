#pragma once

#include "formats/engine.hpp"

namespace urtext::formats {

inline const quake3::MaterialIndex& materials_of(const Game& game) {
    return GameState::of(game).shared<quake3::MaterialIndex>(
        [&] { return quake3::MaterialIndex(game.files()); });
}

}  // namespace urtext::formats
