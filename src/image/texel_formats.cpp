#include "image/texel_formats.hpp"

#include <limits>

#include <glm/packing.hpp>

#include "core/reader.hpp"

namespace urtext {
namespace {

struct Channel {
    std::uint8_t first_bit = 0;
    std::uint8_t bits = 0;
};

struct TexelDescription {
    TexelLayout layout;
    std::array<Channel, 4> channels = {};
    TexelEncoding encoding = TexelEncoding::unsigned_bits;
};

constexpr std::array<Channel, 4> in_a_row(std::size_t count, std::uint8_t bits) {
    std::array<Channel, 4> channels{};
    for (std::size_t i = 0; i < count; ++i) channels[i] = {static_cast<std::uint8_t>(i * bits), bits};
    return channels;
}

// In the order of TexelFormat.
constexpr auto texel_descriptions = std::to_array<TexelDescription>({
    {{"Color", 4, 4}, in_a_row(4, 8)},
    {{"Bgr565", 2, 2}, {{{11, 5}, {5, 6}, {0, 5}}}},
    {{"Bgra5551", 2, 2}, {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}}},
    {{"Bgra4444", 2, 2}, {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}}},
    {{"Dxt1", 8, 2, true}},
    {{"Dxt3", 16, 2, true}},
    {{"Dxt5", 16, 2, true}},
    {{"NormalizedByte2", 2, 2}, in_a_row(2, 8), TexelEncoding::signed_byte},
    {{"NormalizedByte4", 4, 4}, in_a_row(4, 8), TexelEncoding::signed_byte},
    {{"Rgba1010102", 4, 4}, {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}},
    {{"Rg32", 4, 4}, in_a_row(2, 16)},
    {{"Rgba64", 8, 2}, in_a_row(4, 16)},
    {{"Alpha8", 1, 1}, {{{}, {}, {}, {0, 8}}}},
    {{"Single", 4, 4}, in_a_row(1, 32), TexelEncoding::single},
    {{"Vector2", 8, 4}, in_a_row(2, 32), TexelEncoding::single},
    {{"Vector4", 16, 4}, in_a_row(4, 32), TexelEncoding::single},
    {{"HalfSingle", 2, 2}, in_a_row(1, 16), TexelEncoding::half},
    {{"HalfVector2", 4, 2}, in_a_row(2, 16), TexelEncoding::half},
    {{"HalfVector4", 8, 2}, in_a_row(4, 16), TexelEncoding::half},
    {{"HdrBlendable", 8, 2}, in_a_row(4, 16), TexelEncoding::half},
    {{"Bgra32", 4, 4}, {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}}},
    {{"Bgr32", 4, 4}, {{{16, 8}, {8, 8}, {0, 8}}}},
    {{"Rgb32", 4, 4}, in_a_row(3, 8)},
    {{"Bgr24", 3, 1}, {{{16, 8}, {8, 8}, {0, 8}}}},
    {{"Luminance8", 1, 1}, {{{0, 8}, {0, 8}, {0, 8}}}},
    {{"LuminanceAlpha8", 2, 1}, {{{0, 8}, {0, 8}, {0, 8}, {8, 8}}}},
    {{"Rgb24", 3, 1}, in_a_row(3, 8)},
    {{"Bc4", 8, 2, true}},
    {{"Bc4Signed", 8, 2, true}, {}, TexelEncoding::signed_byte},
    {{"Bc5", 16, 2, true}},
    {{"Bc5Signed", 16, 2, true}, {}, TexelEncoding::signed_byte},
    {{"Bc7", 16, 2, true}},
    {{"Etc1", 8, 1, true}},
    {{"Pvrtc2", 8, 1, true}},
    {{"Pvrtc4", 8, 1, true}},
    {{"Other", 0, 1}},
});
static_assert(texel_descriptions.size() == static_cast<std::size_t>(TexelFormat::other) + 1);

const TexelDescription& description_of(TexelFormat format) {
    return texel_descriptions.at(static_cast<std::size_t>(format));
}

template <class Number>
Number channel_value(const std::uint8_t* texel, Channel channel, TexelEncoding encoding) {
    constexpr Number full = std::numeric_limits<Number>::max();
    const std::uint64_t most = (std::uint64_t{1} << channel.bits) - 1;
    const std::uint64_t bits =
        load_unaligned<std::uint64_t>(texel + channel.first_bit / 8) >> channel.first_bit % 8 & most;
    if (encoding == TexelEncoding::unsigned_bits)
        return static_cast<Number>(most == full ? bits : (bits * full + most / 2) / most);
    if (encoding == TexelEncoding::signed_byte) return static_cast<Number>(bits ^ 0x80);
    const float value = encoding == TexelEncoding::half
                            ? glm::unpackHalf2x16(static_cast<std::uint16_t>(bits)).x
                            : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return value > 0 ? static_cast<Number>(std::lround(std::min(value, 1.0f) * full)) : 0;
}

template <class Number>
void decode_channels(TexelFormat format, Bytes texels, std::span<std::array<Number, 4>> pixels) {
    const auto& [layout, channels, encoding] = description_of(format);
    std::array<std::uint8_t, 24> padded{};  // Channels are read a whole word at a time.
    for (std::array<Number, 4>& pixel : pixels) {
        std::ranges::copy(texels.first(layout.bytes), padded.begin());
        texels = texels.subspan(layout.bytes);
        pixel = {0, 0, 0, std::numeric_limits<Number>::max()};
        for (std::size_t i = 0; i < 4; ++i) {
            if (channels[i].bits > 0) pixel[i] = channel_value<Number>(padded.data(), channels[i], encoding);
        }
    }
}

std::uint64_t channel_bits(std::uint8_t value, std::uint8_t bits, TexelEncoding encoding) {
    if (encoding == TexelEncoding::unsigned_bits)
        return (value * ((std::uint64_t{1} << bits) - 1) + 127) / 255;
    if (encoding == TexelEncoding::signed_byte) return value ^ 0x80U;
    const float part = static_cast<float>(value) / 255;
    return encoding == TexelEncoding::half ? glm::packHalf2x16({part, 0})
                                           : std::bit_cast<std::uint32_t>(part);
}

}  // namespace

const TexelLayout& layout_of(TexelFormat format) {
    return description_of(format).layout;
}

std::string_view name_of(TexelFormat format) {
    return layout_of(format).name;
}

bool exceeds_8_bits(TexelFormat format) {
    return description_of(format).channels[0].bits > 8;
}

TexelEncoding encoding_of(TexelFormat format) {
    return description_of(format).encoding;
}

bool holds_floats(TexelFormat format) {
    return encoding_of(format) == TexelEncoding::half || encoding_of(format) == TexelEncoding::single;
}

void decode_texels(TexelFormat format, Bytes texels, std::span<Rgba> pixels) {
    if (format != TexelFormat::color) return decode_channels(format, texels, pixels);
    std::memcpy(pixels.data(), texels.data(), pixels.size_bytes());
}

void decode_texels(TexelFormat format, Bytes texels, std::span<WideRgba> pixels) {
    decode_channels(format, texels, pixels);
}

void encode_texels(TexelFormat format, std::span<const Rgba> pixels, Writer& texels) {
    if (format == TexelFormat::color) return texels.write(pixels);
    const auto& [layout, channels, encoding] = description_of(format);
    const bool is_grey = format == TexelFormat::luminance8 || format == TexelFormat::luminance_alpha8;
    for (Rgba pixel : pixels) {
        if (is_grey)
            pixel[0] = pixel[1] = pixel[2] =
                static_cast<std::uint8_t>((pixel[0] + pixel[1] + pixel[2] + 1) / 3);
        std::array<std::uint8_t, 24> padded{};
        for (std::size_t i = 0; i < 4; ++i) {
            if (channels[i].bits == 0) continue;
            std::uint8_t* const word = &padded[channels[i].first_bit / 8];
            const std::uint64_t bits = channel_bits(pixel[i], channels[i].bits, encoding);
            store_unaligned(word, load_unaligned<std::uint64_t>(word) | bits << channels[i].first_bit % 8);
        }
        texels.write(std::span(padded).first(layout.bytes));
    }
}

}  // namespace urtext
