// Samples in any encoding, and WAV files. Rates are in frames a second. A Sound shares its bytes with its
// copies, and any thread may use it. One whose fields contradict each other is an error.
#pragma once

#include <cstdint>
#include <string_view>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext {

/// The tags of WAVE files. A file may have any other.
enum class SoundEncoding : std::uint16_t {
    pcm = 1,
    ms_adpcm = 2,
    floating = 3,
    ima_adpcm = 0x11,
    wma = 0x161,
    wma_pro = 0x162,
    xma = 0x165,
    xma2 = 0x166
};

struct Sound {
    SoundEncoding encoding = SoundEncoding::pcm;
    std::uint16_t channels = 1;
    std::uint32_t rate = 0;
    std::uint16_t block_bytes = 0;
    std::uint16_t bits = 0;  ///< Of a sample.
    Blob extension = {};     ///< What follows a WAVEFORMATEX, such as ADPCM's coefficients.
    Blob samples = {};       ///< Little-endian.
    /// In frames, that is one sample of each channel.
    std::uint32_t loop_start = 0;
    std::uint32_t loop_length = 0;
    std::uint32_t bytes_per_second = 0;  ///< As its file states it. Only WMA's decoders need it.
    /// Of WMA: for each block a u32, the bytes that have been decoded at its end.
    Blob packet_ends = {};
};

/// Both kinds of ADPCM become 16-bit PCM, and PCM and floats stay as they are. Other encodings are
/// unsupported.
[[nodiscard]] Result<Sound> decode_sound(const Sound& sound);

/// A .wav file of the decoded sound, with its loop if that is not the whole.
[[nodiscard]] Result<Blob> encode_wav(const Sound& sound);

/// A RIFF file of the sound as it is encoded, which is how XMA2 and WMA are kept: WAVE, or for WMA XWMA.
[[nodiscard]] Result<Blob> encode_riff(const Sound& sound);

/// A RIFF file of either kind, in any encoding. The samples share `content`. `name` is for messages.
[[nodiscard]] Result<Sound> parse_wav(const Blob& content, std::string_view name = {});

}  // namespace urtext
