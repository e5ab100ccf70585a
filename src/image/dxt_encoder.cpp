#include <algorithm>
#include <cstring>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

#include "core/reader.hpp"
#include "image/blocks.hpp"

namespace urtext {
namespace {

bool is_solid(const Rgba& texel) {
    return texel[3] >= 128;
}

/// stb writes only blocks of four colours, and wants one alpha throughout.
void encode_colors(TexelBlock block, std::uint8_t* data) {
    for (Rgba& texel : block) texel[3] = 255;
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof block>>(block);
    stb_compress_dxt_block(data, bytes.data(), 0, STB_DXT_HIGHQUAL);
}

/// With its ends in ascending order, a block has three colours and a hole.
void encode_with_holes(const TexelBlock& block, std::uint8_t* data) {
    const auto solid = std::ranges::find_if(block, is_solid);
    TexelBlock filled = block;
    std::ranges::replace_if(filled, std::not_fn(is_solid), solid == block.end() ? Rgba{} : *solid);
    encode_colors(filled, data);
    auto ends = load_unaligned<std::array<std::uint16_t, 2>>(data);
    std::ranges::sort(ends);
    store_unaligned(data, ends);

    constexpr std::uint32_t each_in_turn = 0b11'10'01'00;
    store_unaligned(data + 4, each_in_turn);
    const TexelBlock palette = decode_block(TexelFormat::dxt1, data);
    std::uint32_t choices = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
        const auto distance = [&](std::uint32_t choice) {
            return squared_distance(palette[choice], block[i]);
        };
        choices |= (is_solid(block[i]) ? std::ranges::min({0U, 1U, 2U}, {}, distance) : 3U) << (2 * i);
    }
    store_unaligned(data + 4, choices);
}

}  // namespace

BlockBytes encode_dxt_block(TexelFormat format, const TexelBlock& block) {
    BlockBytes data{};
    if (format == TexelFormat::dxt1) {
        std::ranges::all_of(block, is_solid) ? encode_colors(block, data.data())
                                             : encode_with_holes(block, data.data());
        return data;
    }
    std::array<std::uint8_t, 16> alphas{};
    std::ranges::transform(block, alphas.begin(), [](const Rgba& texel) { return texel[3]; });
    if (format == TexelFormat::dxt5) stb_compress_bc4_block(data.data(), alphas.data());
    for (std::size_t i = 0; format == TexelFormat::dxt3 && i < alphas.size(); ++i)
        data[i / 2] |= static_cast<std::uint8_t>((alphas[i] + 8) / 17 << (i % 2 * 4));
    encode_colors(block, &data[8]);
    return data;
}

}  // namespace urtext
