#pragma once

#include "urtext/audio/sound.hpp"

namespace urtext {

/// The same frames in PCM or floats of that many `bits`, or in ADPCM with blocks of about that size, and with
/// no loop. Throws a Failure.
Sound recoded(const Sound& sound, SoundEncoding encoding, std::uint16_t bits, std::uint16_t block_bytes);

}  // namespace urtext
