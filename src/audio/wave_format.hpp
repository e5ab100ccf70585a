// WAVEFORMATEX, which starts a sound in a .wav and in an XNB. These throw a Failure.
#pragma once

#include "core/reader.hpp"
#include "urtext/audio/sound.hpp"

namespace urtext {

/// XMA2WAVEFORMATEX's own fields, but for the loop, which decoders ignore.
struct Xma2Fields {
    std::uint16_t streams = 1;
    std::uint32_t speakers = 0;
    std::uint32_t frames = 0;
    std::uint32_t block_bytes = 0;
    std::uint16_t blocks = 0;
};

Blob xma2_extension(const Xma2Fields& fields);
/// 0 if it has no such extension.
std::uint32_t xma2_frames(const Sound& sound);

/// ".xma" or ".xwma" for those encodings, which are kept as they are. Otherwise nothing.
std::string_view undecoded_extension(SoundEncoding encoding);

/// `block` lies within `owner`. An extension of XMA2's is made little-endian.
Sound read_wave_format(Reader block, const Blob& owner, std::endian order);

/// Without `has_size_field` it is the older block of 16 bytes, and has no extension.
std::vector<std::uint8_t> wave_format_of(const Sound& sound, bool has_size_field, std::endian order);

}  // namespace urtext
