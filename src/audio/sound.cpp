#include <algorithm>

#include "audio/adpcm.hpp"
#include "core/failure.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

void check_uncompressed(const Sound& sound) {
    const bool is_whole_bytes = sound.bits == 8 || sound.bits == 16 || sound.bits == 24 || sound.bits == 32;
    if (sound.encoding == SoundEncoding::pcm ? !is_whole_bytes : sound.bits != 32 && sound.bits != 64)
        malformed({}, "bits in a sample: found {}, which this encoding cannot have", sound.bits);
}

}  // namespace

Result<Sound> decode_sound(const Sound& sound) {
    return guarded({}, [&] {
        if (sound.channels == 0 || sound.channels > 64)
            malformed({}, "channels: found {}, expected 1 to 64", sound.channels);
        Sound decoded = sound;
        if (sound.encoding == SoundEncoding::ms_adpcm || sound.encoding == SoundEncoding::ima_adpcm) {
            const auto samples = std::make_shared<const std::vector<std::int16_t>>(
                sound.encoding == SoundEncoding::ms_adpcm ? decode_ms_adpcm(sound) : decode_ima_adpcm(sound));
            decoded.encoding = SoundEncoding::pcm;
            decoded.bits = 16;
            decoded.extension = {};
            decoded.samples =
                Blob({reinterpret_cast<const std::uint8_t*>(samples->data()), 2 * samples->size()}, samples);
        } else if (sound.encoding != SoundEncoding::pcm && sound.encoding != SoundEncoding::floating) {
            fail(ErrorCode::unsupported, {},
                 "encoding: found {:#x}; Urtext decodes PCM, floats and ADPCM, but not XMA (0x165, 0x166) or "
                 "WMA (0x161)",
                 static_cast<int>(sound.encoding));
        }
        check_uncompressed(decoded);
        decoded.block_bytes = static_cast<std::uint16_t>(decoded.channels * decoded.bits / 8);
        return decoded;
    });
}

Result<Blob> encode_wav(const Sound& sound) {
    return guarded({}, [&] {
        const Sound plain = unwrap(decode_sound(sound));
        if (plain.samples.size() > UINT32_MAX - 256)
            fail(ErrorCode::limit, {}, "a .wav file cannot hold {} bytes", plain.samples.size());
        const auto frames = static_cast<std::uint32_t>(plain.samples.size() / plain.block_bytes);
        const std::uint32_t size = frames * plain.block_bytes;
        const std::uint32_t loop_length =
            std::min(plain.loop_length, frames - std::min(plain.loop_start, frames));
        const bool has_loop = loop_length > 0 && loop_length < frames;
        // Every encoding but PCM has the size of an extension in its format, and its length in a chunk.
        const bool is_pcm = plain.encoding == SoundEncoding::pcm;

        Writer file(size + 128);
        file.write("RIFF", (is_pcm ? 36 : 50) + size + size % 2 + (has_loop ? 68 : 0), "WAVEfmt ",
                   is_pcm ? 16 : 18, static_cast<std::uint16_t>(plain.encoding), plain.channels, plain.rate,
                   plain.rate * plain.block_bytes, plain.block_bytes, plain.bits);
        if (!is_pcm) file.write(std::uint16_t{0}, "fact", 4, frames);
        file.write("data", size, plain.samples.bytes().first(size));
        file.seek(file.size() + size % 2);
        if (has_loop) {
            constexpr std::uint32_t middle_c = 60;
            file.write("smpl", 60, 0, 0, 1'000'000'000 / std::max(plain.rate, 1U), middle_c, 0, 0, 0, 1, 0);
            file.write(0, 0, plain.loop_start, plain.loop_start + loop_length - 1, 0, 0);
        }
        return Blob(std::move(file).finish());
    });
}

}  // namespace urtext
