#include "urtext/audio/sound.hpp"

#include <algorithm>
#include <vector>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

using Coefficients = std::array<std::int16_t, 2>;

std::int16_t to_sample(std::int64_t value) {
    return static_cast<std::int16_t>(std::clamp<std::int64_t>(value, INT16_MIN, INT16_MAX));
}

void for_each_block(const Sound& sound, std::size_t header_bytes_each, const auto& decode) {
    const std::size_t header_bytes = header_bytes_each * sound.channels;
    if (sound.block_bytes < header_bytes)
        malformed({}, "ADPCM block size: found {}, expected at least {}", sound.block_bytes, header_bytes);
    for (Reader all(sound.samples.bytes()); all.remaining() >= header_bytes;)
        decode(all.section(std::min<std::size_t>(sound.block_bytes, all.remaining()), "block"));
}

// MonoGame and XACT leave out the table, which is nearly always the standard one.
std::vector<Coefficients> coefficients_of(const Sound& sound) {
    Reader reader(sound.extension.bytes());
    if (reader.remaining() < 8)
        return {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}};
    reader.take(2, "frames in a block");
    return reader.read_array<Coefficients>(reader.read<std::uint16_t>("number of coefficients"),
                                           "coefficients");
}

struct MsChannel {
    Coefficients coefficients{};
    std::int64_t step = 0;
    std::array<std::int16_t, 2> latest{};

    std::int16_t next(int nibble) {
        constexpr std::array growth{230, 230, 230, 230, 307, 409, 512, 614,
                                    768, 614, 512, 409, 307, 230, 230, 230};
        const std::int64_t predicted =
            (std::int64_t{latest[0]} * coefficients[0] + std::int64_t{latest[1]} * coefficients[1]) / 256;
        latest = {to_sample(predicted + step * (nibble < 8 ? nibble : nibble - 16)), latest[0]};
        step = std::clamp<std::int64_t>(step * growth[nibble] / 256, 16, INT32_MAX);
        return latest[0];
    }
};

struct ImaChannel {
    static constexpr auto steps = std::to_array<std::int16_t>(
        {7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
         31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
         130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
         544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
         2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
         9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767});

    std::int16_t latest = 0;
    int index = 0;

    std::int16_t next(std::uint32_t nibble) {
        const int step = steps[index];
        const auto size = static_cast<int>(nibble & 7);
        int change = step >> 3;
        for (int bit = 0; bit < 3; ++bit) change += (size >> bit & 1) * (step >> (2 - bit));
        latest = to_sample(latest + (nibble < 8 ? change : -change));
        index = std::clamp(index + (size < 4 ? -1 : 2 * size - 6), 0, static_cast<int>(steps.size()) - 1);
        return latest;
    }
};

// Both decoders return interleaved samples. A short last block is decoded as far as it goes.
std::vector<std::int16_t> decode_ms_adpcm(const Sound& sound) {
    const std::vector<Coefficients> table = coefficients_of(sound);
    std::vector<MsChannel> channels(sound.channels);
    std::vector<std::int16_t> samples;
    samples.reserve(2 * sound.samples.size());
    for_each_block(sound, 7, [&](Reader block) {
        for (MsChannel& channel : channels) {
            const std::size_t choice = block.read<std::uint8_t>("predictor");
            if (choice >= table.size())
                malformed({}, "ADPCM predictor at byte {} of the samples: found {}, but there are {}",
                          block.offset() - 1, choice, table.size());
            channel.coefficients = table[choice];
        }
        for (MsChannel& channel : channels) channel.step = block.read<std::int16_t>("step");
        for (const std::size_t age : {0, 1}) {
            for (MsChannel& channel : channels) channel.latest[age] = block.read<std::int16_t>("sample");
        }
        for (const std::size_t age : {1, 0}) {
            for (const MsChannel& channel : channels) samples.push_back(channel.latest[age]);
        }
        const Bytes data = block.rest();
        for (std::size_t i = 0; i < 2 * data.size() / channels.size() * channels.size(); ++i)
            samples.push_back(
                channels[i % channels.size()].next(i % 2 == 0 ? data[i / 2] >> 4 : data[i / 2] & 15));
    });
    return samples;
}

std::vector<std::int16_t> decode_ima_adpcm(const Sound& sound) {
    std::vector<ImaChannel> channels(sound.channels);
    std::vector<std::int16_t> samples;
    samples.reserve(2 * sound.samples.size());
    for_each_block(sound, 4, [&](Reader block) {
        for (ImaChannel& channel : channels) {
            channel.latest = samples.emplace_back(block.read<std::int16_t>("sample"));
            channel.index = block.read<std::uint16_t>("step") & 0xff;
            if (channel.index >= std::ssize(ImaChannel::steps))
                malformed({}, "ADPCM step at byte {} of the samples: found {}, expected 0 to 88",
                          block.offset() - 2, channel.index);
        }
        // Channels take turns of eight samples.
        while (block.remaining() >= 4 * channels.size()) {
            const std::size_t first = samples.size();
            samples.resize(first + 8 * channels.size());
            for (std::size_t channel = 0; channel < channels.size(); ++channel) {
                const auto nibbles = block.read<std::uint32_t>("samples");
                for (std::size_t i = 0; i < 8; ++i)
                    samples[first + i * channels.size() + channel] =
                        channels[channel].next(nibbles >> (4 * i) & 15);
            }
        }
    });
    return samples;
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
        const std::uint16_t bits = decoded.bits;
        const bool is_whole_bytes = bits == 8 || bits == 16 || bits == 24 || bits == 32;
        if (decoded.encoding == SoundEncoding::pcm ? !is_whole_bytes : bits != 32 && bits != 64)
            malformed({}, "bits in a sample: found {}, which this encoding cannot have", bits);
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
