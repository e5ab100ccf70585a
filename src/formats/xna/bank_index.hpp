// XACT's banks know one another only by the names within them, so each of a game's is read once for all.
#pragma once

#include "urtext/formats/game.hpp"
#include "urtext/xna/xact.hpp"

namespace urtext::formats {

struct IndexedWaveBank {
    FoundFile file;
    std::string name;
    /// A bank that is broken is named after its file, so that it is not also missing, and has no count.
    std::optional<std::size_t> wave_count;
};

struct IndexedSoundBank {
    FoundFile file;
    xna::SoundBank bank;
};

// Those of the target's game, the ones beside it first. They last as long as that game. Without `is_deep`
// only its top folder is searched. These throw a Failure.
std::vector<const IndexedWaveBank*> wave_banks_near(const Target& placed, bool is_deep);
std::vector<const IndexedSoundBank*> sound_banks_near(const Target& placed, bool is_deep);

}  // namespace urtext::formats
