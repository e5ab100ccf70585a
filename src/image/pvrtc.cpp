// PVRTC 1, as in the Khronos Data Format Specification. Each block has two colours, which make two small
// pictures. Both are enlarged, and each texel takes a mix of the two.
#include <algorithm>
#include <bit>

#include "core/reader.hpp"
#include "image/blocks.hpp"

namespace urtext {
namespace {

struct PvrtcBlock {
    std::uint32_t mixes = 0;
    /// The first one's lowest bit chooses how the mixes are stored.
    std::array<std::uint16_t, 2> colors{};

    bool has_other_mixes() const { return (colors[0] & 1) != 0; }
};

/// Of 5 bits, with an alpha of 4.
using PvrtcColor = std::array<std::uint8_t, 4>;

PvrtcColor pvrtc_color(const PvrtcBlock& block, std::size_t which) {
    const unsigned bits = block.colors[which];
    const auto field = [&](unsigned end, unsigned width) {
        const unsigned value = bits >> (end - width) & ((1U << width) - 1);
        return static_cast<std::uint8_t>(value << (5 - width) | value >> (2 * width - 5));
    };
    const unsigned lent_bit = which == 0 ? 1 : 0;
    if (bits >= 0x8000) return {field(15, 5), field(10, 5), field(5, 5 - lent_bit), 15};
    return {field(12, 4), field(8, 4), field(4, 4 - lent_bit), static_cast<std::uint8_t>(bits >> 11 & 14)};
}

std::uint16_t pvrtc_bits(const Rgba& color, std::size_t which) {
    const auto field = [&](std::size_t channel, unsigned end, unsigned width) {
        return (color[channel] * ((1U << width) - 1) + 127) / 255 << (end - width);
    };
    const unsigned lent_bit = which == 0 ? 1 : 0;
    const unsigned alpha = (color[3] + 17U) / 34;
    return static_cast<std::uint16_t>(
        color[3] > 246 ? 0x8000 | field(0, 15, 5) | field(1, 10, 5) | field(2, 5, 5 - lent_bit)
                       : alpha << 12 | field(0, 12, 4) | field(1, 8, 4) | field(2, 4, 4 - lent_bit));
}

/// The blocks of one picture, which wraps around at its edges.
class PvrtcGrid {
public:
    PvrtcGrid(TexelFormat format, std::size_t width, std::size_t height)
        : block_width(format == TexelFormat::pvrtc2 ? 8 : 4),
          columns(std::max<std::size_t>((width + block_width - 1) / block_width, 2)),
          rows(std::max<std::size_t>((height + 3) / 4, 2)) {}

    /// A file has room for an even number each way.
    std::size_t stored_count() const { return (columns + columns % 2) * (rows + rows % 2); }

    /// Where the file has a block. They lie along a Z curve, in squares of the shorter side. The hardware
    /// takes only powers of 2, and other sizes were written row by row.
    std::size_t place_of(std::size_t column, std::size_t row) const {
        if (!std::has_single_bit(columns) || !std::has_single_bit(rows)) return row * columns + column;
        const std::size_t side = std::min(columns, rows);
        std::size_t place = (column / side + row / side) * side * side;
        for (std::size_t bit = 1; bit < side; bit *= 2) place += (2 * (column & bit) + (row & bit)) * bit;
        return place;
    }

    PvrtcBlock& block_at(std::size_t x, std::size_t y) {
        return blocks[y / 4 % rows * columns + x / block_width % columns];
    }

    /// One of the two enlarged pictures. A block's colour is pure at its middle.
    Rgba color_at(std::size_t x, std::size_t y, std::size_t which) {
        x += columns * block_width - block_width / 2;
        y += rows * 4 - 2;
        std::array<std::size_t, 4> sums{};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const std::size_t across = corner % 2 == 0 ? block_width - x % block_width : x % block_width;
            const std::size_t down = corner < 2 ? 4 - y % 4 : y % 4;
            const PvrtcColor color =
                pvrtc_color(block_at(x + corner % 2 * block_width, y + corner / 2 * 4), which);
            for (std::size_t i = 0; i < 4; ++i) sums[i] += color[i] * across * down;
        }
        Rgba wide{};
        for (std::size_t i = 0; i < 4; ++i) {
            const std::size_t sixteenths = sums[i] * 4 / block_width;
            wide[i] = static_cast<std::uint8_t>(i < 3 ? sixteenths / 2 + sixteenths / 64
                                                      : sixteenths + sixteenths / 16);
        }
        return wide;
    }

    /// Where in its block's mixes a texel's first bit lies, if every texel has its own.
    std::size_t mix_bit(std::size_t x, std::size_t y) const {
        return (y % 4 * block_width + x % block_width) * (8 / block_width);
    }

    const std::size_t block_width;
    const std::size_t columns;
    const std::size_t rows;
    std::vector<PvrtcBlock> blocks = {};  ///< Row by row.
};

/// In eighths of the second picture.
constexpr std::array<unsigned, 4> pvrtc_mixes{0, 3, 5, 8};

Rgba mixed(const Rgba& first, const Rgba& second, unsigned eighths) {
    Rgba texel{};
    for (std::size_t i = 0; i < 4; ++i)
        texel[i] = static_cast<std::uint8_t>((first[i] * (8 - eighths) + second[i] * eighths) / 8);
    return texel;
}

// In a block of 8 by 4 that has the other mixes, every second texel has two bits. The first texel lends one
// to say that the others follow their neighbours along one axis only, and the middle one then says which.
constexpr std::uint32_t follows_one_axis = 1;
constexpr std::uint32_t follows_columns = 1 << 20;

unsigned stored_mix(PvrtcGrid& grid, std::size_t x, std::size_t y) {
    const PvrtcBlock& block = grid.block_at(x, y);
    const std::size_t bit = grid.mix_bit(x, y);
    if (!block.has_other_mixes()) return (block.mixes >> bit & 1) * 8;
    const std::size_t pair = bit / 2 * 2;
    const bool has_lent =
        pair == 0 || (1U << pair == follows_columns && (block.mixes & follows_one_axis) != 0);
    return has_lent ? (block.mixes >> (pair + 1) & 1) * 8 : pvrtc_mixes[block.mixes >> pair & 3];
}

unsigned mix_of_2_bits(PvrtcGrid& grid, std::size_t x, std::size_t y) {
    const PvrtcBlock block = grid.block_at(x, y);
    if (!block.has_other_mixes() || (x + y) % 2 == 0) return stored_mix(grid, x, y);
    const unsigned beside = stored_mix(grid, x + grid.columns * 8 - 1, y) + stored_mix(grid, x + 1, y);
    const unsigned above_and_below = stored_mix(grid, x, y + grid.rows * 4 - 1) + stored_mix(grid, x, y + 1);
    if ((block.mixes & follows_one_axis) == 0) return (beside + above_and_below + 2) / 4;
    return (((block.mixes & follows_columns) != 0 ? above_and_below : beside) + 1) / 2;
}

Rgba pvrtc_texel(PvrtcGrid& grid, std::size_t x, std::size_t y) {
    const Rgba first = grid.color_at(x, y, 0);
    const Rgba second = grid.color_at(x, y, 1);
    if (grid.block_width == 8) return mixed(first, second, mix_of_2_bits(grid, x, y));
    const PvrtcBlock& block = grid.block_at(x, y);
    const std::size_t choice = block.mixes >> grid.mix_bit(x, y) & 3;
    if (!block.has_other_mixes() || choice % 3 == 0) return mixed(first, second, pvrtc_mixes[choice]);
    Rgba texel = mixed(first, second, 4);
    if (choice == 2) texel[3] = 0;
    return texel;
}

/// The two texels that lie farthest apart along the sum of their channels.
std::array<std::uint16_t, 2> pvrtc_ends(std::span<const Rgba> texels) {
    const auto [darkest, brightest] = std::ranges::minmax(
        texels, {}, [](const Rgba& texel) { return texel[0] + texel[1] + texel[2] + texel[3]; });
    return {pvrtc_bits(darkest, 0), pvrtc_bits(brightest, 1)};
}

}  // namespace

std::uint64_t pvrtc_bytes(TexelFormat format, std::size_t width, std::size_t height) {
    return std::uint64_t{sizeof(PvrtcBlock)} * PvrtcGrid(format, width, height).stored_count();
}

void decode_pvrtc(TexelFormat format, Bytes blocks, std::size_t width, std::span<Rgba> pixels) {
    PvrtcGrid grid(format, width, pixels.size() / width);
    for (std::size_t i = 0; i < grid.columns * grid.rows; ++i)
        grid.blocks.push_back(load_unaligned<PvrtcBlock>(
            &blocks[sizeof(PvrtcBlock) * grid.place_of(i % grid.columns, i / grid.columns)]));
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = pvrtc_texel(grid, i % width, i / width);
}

void encode_pvrtc(TexelFormat format, std::span<const Rgba> pixels, std::size_t width, Writer& blocks) {
    const std::size_t height = pixels.size() / width;
    PvrtcGrid grid(format, width, height);
    std::vector<Rgba> texels(4 * grid.block_width);
    for (std::size_t i = 0; i < grid.columns * grid.rows; ++i) {
        for (std::size_t t = 0; t < texels.size(); ++t)
            texels[t] = pixels[(i / grid.columns * 4 + t / grid.block_width) % height * width +
                               (i % grid.columns * grid.block_width + t % grid.block_width) % width];
        grid.blocks.push_back({0, pvrtc_ends(texels)});
    }
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const std::size_t x = i % width;
        const std::size_t y = i / width;
        const Rgba first = grid.color_at(x, y, 0);
        const Rgba second = grid.color_at(x, y, 1);
        const auto distance = [&](unsigned choice) {
            return squared_distance(mixed(first, second, pvrtc_mixes[choice]), pixels[i], 4);
        };
        const unsigned choice = grid.block_width == 8 ? std::ranges::min({0U, 3U}, {}, distance) / 3
                                                      : std::ranges::min({0U, 1U, 2U, 3U}, {}, distance);
        grid.block_at(x, y).mixes |= choice << grid.mix_bit(x, y);
    }
    std::vector<PvrtcBlock> ordered(grid.stored_count());
    for (std::size_t i = 0; i < grid.blocks.size(); ++i)
        ordered[grid.place_of(i % grid.columns, i / grid.columns)] = grid.blocks[i];
    blocks.write(ordered);
}

}  // namespace urtext
