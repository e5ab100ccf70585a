// As in Khronos's OES_compressed_ETC1_RGB8_texture: a block has two halves, each with a colour and a table of
// four amounts, of which a texel adds one to every channel.
#include <algorithm>

#include "core/reader.hpp"
#include "image/blocks.hpp"

namespace urtext {
namespace {

constexpr auto etc1_amounts = std::to_array<std::array<int, 2>>(
    {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}});
constexpr std::uint64_t halves_are_rows = std::uint64_t{1} << 32;
constexpr std::uint64_t second_is_relative = std::uint64_t{1} << 33;

/// Of 5 bits if the second half's is stored as a difference, and otherwise of 4.
using Etc1Color = std::array<int, 3>;

std::size_t half_of(std::size_t texel, std::uint64_t bits) {
    return (bits & halves_are_rows) != 0 ? texel / 8 : texel % 4 / 2;
}

/// A texel's choice has its low bit there, and its high bit 16 further. They go column by column.
std::size_t choice_bit(std::size_t texel) {
    return texel % 4 * 4 + texel / 4;
}

std::size_t table_bit(std::size_t half) {
    return 37 - 3 * half;
}

Rgba etc1_texel(const Etc1Color& color, std::uint64_t bits, std::size_t table, std::size_t choice) {
    const int amount = etc1_amounts[table][choice % 2] * (choice < 2 ? 1 : -1);
    Rgba texel{0, 0, 0, 255};
    for (std::size_t i = 0; i < 3; ++i) {
        const int wide = (bits & second_is_relative) != 0 ? color[i] << 3 | color[i] >> 2 : color[i] * 17;
        texel[i] = static_cast<std::uint8_t>(std::clamp(wide + amount, 0, 255));
    }
    return texel;
}

std::array<Etc1Color, 2> etc1_colors(std::uint64_t bits) {
    std::array<Etc1Color, 2> colors{};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto byte = static_cast<int>(bits >> (56 - 8 * i) & 0xff);
        const bool is_relative = (bits & second_is_relative) != 0;
        colors[0][i] = byte >> (is_relative ? 3 : 4);
        colors[1][i] = is_relative ? (colors[0][i] + ((byte & 7) ^ 4) - 4) & 31 : byte & 15;
    }
    return colors;
}

/// Each half's mean, as finely as the two allow. `shape` has only the bit of the halves.
std::uint64_t with_colors(const TexelBlock& block, std::uint64_t shape) {
    std::array<Etc1Color, 2> sums{};
    for (std::size_t texel = 0; texel < block.size(); ++texel) {
        for (std::size_t i = 0; i < 3; ++i) sums[half_of(texel, shape)][i] += block[texel][i];
    }
    const auto mean = [&](std::size_t half, std::size_t i, int most) {
        return (sums[half][i] * most + 1020) / 2040;
    };
    std::uint64_t relative = shape | second_is_relative;
    std::uint64_t separate = shape;
    bool is_near = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const int difference = mean(1, i, 31) - mean(0, i, 31);
        is_near = is_near && difference >= -4 && difference < 4;
        relative |= static_cast<std::uint64_t>(mean(0, i, 31) << 3 | (difference & 7)) << (56 - 8 * i);
        separate |= static_cast<std::uint64_t>(mean(0, i, 15) << 4 | mean(1, i, 15)) << (56 - 8 * i);
    }
    return is_near ? relative : separate;
}

struct Etc1Attempt {
    int error = 0;
    std::uint64_t bits = 0;
};

/// The bits of that table, and of the best choices from it.
Etc1Attempt fit_half(const TexelBlock& block, std::uint64_t head, std::size_t half, std::uint64_t table) {
    const Etc1Color color = etc1_colors(head)[half];
    std::array<Rgba, 4> palette{};
    for (std::size_t choice = 0; choice < 4; ++choice)
        palette[choice] = etc1_texel(color, head, static_cast<std::size_t>(table), choice);
    Etc1Attempt attempt{0, table << table_bit(half)};
    for (std::size_t texel = 0; texel < block.size(); ++texel) {
        if (half_of(texel, head) != half) continue;
        const auto distance = [&](unsigned choice) {
            return squared_distance(palette[choice], block[texel]);
        };
        const unsigned choice = std::ranges::min({0U, 1U, 2U, 3U}, {}, distance);
        attempt.error += squared_distance(palette[choice], block[texel]);
        attempt.bits |= std::uint64_t{choice % 2 | choice / 2 << 16} << choice_bit(texel);
    }
    return attempt;
}

Etc1Attempt fit_block(const TexelBlock& block, std::uint64_t shape) {
    Etc1Attempt whole{0, with_colors(block, shape)};
    for (const std::size_t half : {0, 1}) {
        Etc1Attempt best{INT32_MAX};
        for (std::size_t table = 0; table < etc1_amounts.size(); ++table)
            best = std::ranges::min(best, fit_half(block, whole.bits, half, table), {}, &Etc1Attempt::error);
        whole = {whole.error + best.error, whole.bits | best.bits};
    }
    return whole;
}

}  // namespace

TexelBlock decode_etc1_block(const std::uint8_t* data) {
    const auto bits = Reader({data, 8}).read_big_endian<std::uint64_t>("block");
    const std::array<Etc1Color, 2> colors = etc1_colors(bits);
    TexelBlock block;
    for (std::size_t texel = 0; texel < block.size(); ++texel) {
        const std::size_t half = half_of(texel, bits);
        const std::uint64_t choices = bits >> choice_bit(texel);
        block[texel] =
            etc1_texel(colors[half], bits, bits >> table_bit(half) & 7, (choices & 1) | (choices >> 15 & 2));
    }
    return block;
}

BlockBytes encode_etc1_block(const TexelBlock& block) {
    const std::uint64_t bits =
        std::ranges::min({fit_block(block, 0), fit_block(block, halves_are_rows)}, {}, &Etc1Attempt::error)
            .bits;
    BlockBytes data{};
    for (std::size_t i = 0; i < 8; ++i) data[i] = static_cast<std::uint8_t>(bits >> (56 - 8 * i));
    return data;
}

}  // namespace urtext
