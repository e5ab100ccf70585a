#include "urtext/audio/sound.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "audio/adpcm.hpp"
#include "audio/recode.hpp"
#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

/// From -1 to 1, in a decoded sound.
double sample_at(const Sound& sound, std::size_t index) {
    const std::size_t size = sound.bits / 8;
    const std::uint8_t* const bytes = &sound.samples.bytes()[index * size];
    if (sound.encoding == SoundEncoding::floating)
        return size == 4 ? static_cast<double>(load_unaligned<float>(bytes)) : load_unaligned<double>(bytes);
    std::uint32_t high_bits = 0;
    for (std::size_t i = 0; i < size; ++i) high_bits |= std::uint32_t{bytes[i]} << (8 * (4 - size + i));
    // Samples of 8 bits alone are unsigned.
    return std::ldexp(static_cast<std::int32_t>(size == 1 ? high_bits ^ 0x80000000U : high_bits), -31);
}

std::int32_t quantised(double sample, int bits) {
    const double full = std::ldexp(1.0, bits - 1);
    return std::isnan(sample)
               ? 0
               : static_cast<std::int32_t>(std::clamp(std::round(sample * full), -full, full - 1));
}

void write_sample(double sample, const Sound& shape, Writer& samples) {
    if (shape.encoding == SoundEncoding::floating)
        return shape.bits == 32 ? samples.write(static_cast<float>(sample)) : samples.write(sample);
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(quantised(sample, shape.bits) +
                                                                  (shape.bits == 8 ? 128 : 0));
    samples.write(std::span(bytes).first(shape.bits / 8));
}

}  // namespace

Result<Sound> decode_sound(const Sound& sound) {
    return guarded({}, [&] {
        if (sound.channels == 0 || sound.channels > 64)
            malformed({}, "channels: found {}, expected 1 to 64", sound.channels);
        Sound decoded = sound;
        if (is_adpcm(sound.encoding)) {
            const auto samples = std::make_shared<const std::vector<std::int16_t>>(decode_adpcm(sound));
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
        const std::uint16_t bits = decoded.bits;
        const bool is_whole_bytes = bits == 8 || bits == 16 || bits == 24 || bits == 32;
        if (decoded.encoding == SoundEncoding::pcm ? !is_whole_bytes : bits != 32 && bits != 64)
            malformed({}, "bits in a sample: found {}, which this encoding cannot have", bits);
        decoded.block_bytes = static_cast<std::uint16_t>(decoded.channels * decoded.bits / 8);
        decoded.bytes_per_second = decoded.rate * decoded.block_bytes;
        return decoded;
    });
}

Sound recoded(const Sound& sound, SoundEncoding encoding, std::uint16_t bits, std::uint16_t block_bytes) {
    const Sound plain = unwrap(decode_sound(sound));
    const std::size_t count = plain.samples.size() / plain.block_bytes * plain.channels;
    Sound made{encoding, plain.channels, plain.rate, block_bytes, bits};
    if (is_adpcm(encoding)) {
        std::vector<std::int16_t> samples(count);
        for (std::size_t i = 0; i < count; ++i)
            samples[i] = static_cast<std::int16_t>(quantised(sample_at(plain, i), 16));
        return encode_adpcm(samples, made);
    }
    made = unwrap(decode_sound(made));
    if (encoding == plain.encoding && bits == plain.bits) {
        made.samples =
            plain.samples.share(plain.samples.bytes().first(to_size(std::uint64_t{count} * bits / 8)));
        return made;
    }
    Writer samples(to_size(std::uint64_t{count} * bits / 8));
    for (std::size_t i = 0; i < count; ++i) write_sample(sample_at(plain, i), made, samples);
    made.samples = Blob(std::move(samples).finish());
    return made;
}

}  // namespace urtext
