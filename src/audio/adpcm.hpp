// Microsoft's and IMA's ADPCM. Samples are interleaved. These throw a Failure.
#pragma once

#include <span>
#include <vector>

#include "urtext/audio/sound.hpp"

namespace urtext {

inline bool is_adpcm(SoundEncoding encoding) {
    return encoding == SoundEncoding::ms_adpcm || encoding == SoundEncoding::ima_adpcm;
}

/// A short last block is decoded as far as it goes.
std::vector<std::int16_t> decode_adpcm(const Sound& sound);

/// `shape` gives the encoding, up to 8 channels, the rate and, if it has a possible one, the size of a block.
/// The last block is filled with silence.
Sound encode_adpcm(std::span<const std::int16_t> samples, Sound shape);

}  // namespace urtext
