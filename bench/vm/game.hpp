#pragma once

namespace urtext::bench {

/// Prints the frame time and memory of a 16-player game, with a real QVM if the external tier has one.
void report_game();

}  // namespace urtext::bench
