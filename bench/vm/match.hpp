#pragma once

#include <filesystem>

namespace urtext::bench {

/// Plays a match of 16 players with this baseq3 game, here and in ioq3ded. Gives the peer's time over ours.
double compare_match(const std::filesystem::path& game);

}  // namespace urtext::bench
