#include "audio/adpcm.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/writer.hpp"

namespace urtext {
namespace {

using Coefficients = std::array<std::int16_t, 2>;

constexpr auto standard_coefficients = std::to_array<Coefficients>(
    {{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}});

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
    if (reader.remaining() < 8) return {standard_coefficients.begin(), standard_coefficients.end()};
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

/// Advances the decoder by the nibble that brings it nearest to `target`, and gives that nibble.
template <class Channel>
std::uint8_t follow(Channel& channel, std::int16_t target, std::int64_t& squared_error) {
    std::uint8_t best = 0;
    std::int64_t least = INT64_MAX;
    for (std::uint8_t nibble = 0; nibble < 16; ++nibble) {
        const std::int64_t error = std::abs(Channel(channel).next(nibble) - target);
        if (error < least) std::tie(best, least) = std::pair(nibble, error);
    }
    channel.next(best);
    squared_error += least * least;
    return best;
}

/// One channel's share of a block.
struct Track {
    std::uint8_t choice = 0;  ///< Of Microsoft's predictor, or of IMA's first step.
    std::int16_t step = 0;
    std::vector<std::uint8_t> nibbles = {};
    std::int64_t squared_error = 0;
};

Track ms_track(std::span<const std::int16_t> samples) {
    Track best{.squared_error = INT64_MAX};
    // The other predictors rarely win, and each costs a whole encoding.
    for (const std::uint8_t choice : std::to_array<std::uint8_t>({0, 1, 5})) {
        const Coefficients& coefficients = standard_coefficients[choice];
        const int expected = (samples[1] * coefficients[0] + samples[0] * coefficients[1]) / 256;
        Track track{choice, to_sample(std::max(std::abs(samples[2] - expected) / 4, 16))};
        MsChannel channel{coefficients, track.step, {samples[1], samples[0]}};
        for (const std::int16_t sample : samples.subspan(2))
            track.nibbles.push_back(follow(channel, sample, track.squared_error));
        if (track.squared_error < best.squared_error) best = std::move(track);
    }
    return best;
}

Track ima_track(std::span<const std::int16_t> samples) {
    const auto step =
        std::ranges::lower_bound(ImaChannel::steps, to_sample(std::abs(samples[1] - samples[0])));
    Track track{static_cast<std::uint8_t>(step - ImaChannel::steps.begin())};
    ImaChannel channel{samples[0], track.choice};
    for (const std::int16_t sample : samples.subspan(1))
        track.nibbles.push_back(follow(channel, sample, track.squared_error));
    return track;
}

using Channels = std::vector<std::vector<std::int16_t>>;

void write_ms_block(const Channels& channels, Writer& block) {
    std::vector<Track> tracks;
    std::ranges::transform(channels, std::back_inserter(tracks), ms_track);
    for (const Track& track : tracks) block.write(track.choice);
    for (const Track& track : tracks) block.write(track.step);
    for (const std::size_t frame : {1, 0}) {
        for (const std::vector<std::int16_t>& samples : channels) block.write(samples[frame]);
    }
    const auto nibble = [&](std::size_t i) { return tracks[i % tracks.size()].nibbles[i / tracks.size()]; };
    for (std::size_t i = 0; i < tracks.size() * tracks[0].nibbles.size(); i += 2)
        block.write(static_cast<std::uint8_t>(nibble(i) << 4 | nibble(i + 1)));
}

void write_ima_block(const Channels& channels, Writer& block) {
    std::vector<Track> tracks;
    for (const std::vector<std::int16_t>& samples : channels)
        block.write(samples[0], std::uint16_t{tracks.emplace_back(ima_track(samples)).choice});
    for (std::size_t first = 0; first < tracks[0].nibbles.size(); first += 8) {
        for (const Track& track : tracks) {
            for (std::size_t i = first; i < first + 8; i += 2)
                block.write(static_cast<std::uint8_t>(track.nibbles[i] | track.nibbles[i + 1] << 4));
        }
    }
}

}  // namespace

std::vector<std::int16_t> decode_adpcm(const Sound& sound) {
    return sound.encoding == SoundEncoding::ms_adpcm ? decode_ms_adpcm(sound) : decode_ima_adpcm(sound);
}

Sound encode_adpcm(std::span<const std::int16_t> samples, Sound shape) {
    const bool is_ms = shape.encoding == SoundEncoding::ms_adpcm;
    const std::size_t channel_count = shape.channels;
    std::size_t bytes_each = shape.block_bytes / channel_count;
    if (bytes_each < 8 || bytes_each > 4096 || (!is_ms && bytes_each % 4 != 0)) bytes_each = is_ms ? 70 : 256;
    const std::size_t frames = is_ms ? 2 * bytes_each - 12 : 2 * bytes_each - 7;

    Writer blocks(samples.size() / 2);
    Channels channels(channel_count, std::vector<std::int16_t>(frames));
    for (std::size_t first = 0; first < samples.size(); first += frames * channel_count) {
        for (std::size_t i = 0; i < frames * channel_count; ++i)
            channels[i % channel_count][i / channel_count] =
                first + i < samples.size() ? samples[first + i] : std::int16_t{0};
        is_ms ? write_ms_block(channels, blocks) : write_ima_block(channels, blocks);
    }
    Writer extension;
    extension.write(static_cast<std::uint16_t>(frames));
    if (is_ms)
        extension.write(static_cast<std::uint16_t>(standard_coefficients.size()), standard_coefficients);
    shape.bits = 4;
    shape.block_bytes = static_cast<std::uint16_t>(bytes_each * channel_count);
    shape.bytes_per_second =
        static_cast<std::uint32_t>(std::uint64_t{shape.rate} * shape.block_bytes / frames);
    shape.extension = Blob(std::move(extension).finish());
    shape.samples = Blob(std::move(blocks).finish());
    return shape;
}

}  // namespace urtext
