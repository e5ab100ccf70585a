#pragma once

#include <array>
#include <cstdint>

#include "urtext/quake3/server.hpp"

namespace urtext::quake3::scenario {

/// A player's input. A scripted one runs, jumps, shoots and turns at random, but the same way in every game.
/// Stored scenarios depend on this sequence, so it must never change.
struct Player {
    void draw_input() {
        const auto draw = [this] {
            random = 1664525 * random + 1013904223;
            return static_cast<std::int32_t>(random >> 16);
        };
        input.forward = std::array<std::int8_t, 4>{127, 127, 0, -127}[draw() % 4];
        input.right = std::array<std::int8_t, 4>{0, 0, 127, -127}[draw() % 4];
        input.up = draw() % 4 == 0 ? 127 : 0;
        input.buttons = draw() % 2;
        input.weapon = static_cast<std::uint8_t>(2 + draw() % 7);
        input.angles[0] = (draw() % 4096 - 2048) & 0xffff;
        input.angles[1] = draw();
    }

    bool scripted = false;
    std::uint32_t random = 0;
    UserCommand input;
};

}  // namespace urtext::quake3::scenario
