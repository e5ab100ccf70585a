#pragma once

#include <vector>

#include "urtext/audio/sound.hpp"

namespace urtext {

/// Interleaved samples. A last, short block gives what it holds. Both throw a Failure.
std::vector<std::int16_t> decode_ms_adpcm(const Sound& sound);
std::vector<std::int16_t> decode_ima_adpcm(const Sound& sound);

}  // namespace urtext
