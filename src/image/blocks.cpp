// The formats with blocks of 4 by 4 texels.
// Graphics cards differ by a level or so in the colours between a block's two ends. These are the nearest.
#include "image/blocks.hpp"

#include "core/reader.hpp"

namespace urtext {
namespace {

Rgba from_565(std::uint32_t bits) {
    const auto widened = [](std::uint32_t value, int width) {
        return static_cast<std::uint8_t>(value << (8 - width) | value >> (2 * width - 8));
    };
    return {widened(bits >> 11, 5), widened(bits >> 5 & 63, 6), widened(bits & 31, 5), 255};
}

std::uint8_t between(unsigned from, unsigned to, unsigned step, unsigned steps) {
    return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

void decode_colors(const std::uint8_t* data, bool may_be_transparent, TexelBlock& block) {
    const auto ends = load_unaligned<std::array<std::uint16_t, 2>>(data);
    const bool has_four = ends[0] > ends[1] || !may_be_transparent;
    std::array<Rgba, 4> palette{from_565(ends[0]), from_565(ends[1])};
    for (std::size_t i = 0; i < 4; ++i) {
        palette[2][i] = has_four ? between(palette[0][i], palette[1][i], 1, 3)
                                 : between(palette[0][i], palette[1][i], 1, 2);
        palette[3][i] = has_four ? between(palette[0][i], palette[1][i], 2, 3) : 0;
    }
    const auto choices = load_unaligned<std::uint32_t>(data + 4);
    for (std::size_t i = 0; i < block.size(); ++i) block[i] = palette[choices >> (2 * i) & 3];
}

void decode_explicit_alpha(std::uint64_t bits, TexelBlock& block) {
    for (std::size_t i = 0; i < block.size(); ++i)
        block[i][3] = static_cast<std::uint8_t>((bits >> (4 * i) & 15) * 17);
}

// Signed ends are raised by 128, and -128 means the same as -127.
void decode_interpolated(const std::uint8_t* data, bool is_signed, std::size_t channel, TexelBlock& block) {
    const std::uint8_t least = is_signed ? 1 : 0;
    const auto raised = [&](std::uint8_t end) {
        return static_cast<std::uint8_t>(is_signed ? end ^ 0x80 : end);
    };
    std::array<std::uint8_t, 8> palette{
        std::max(raised(data[0]), least), std::max(raised(data[1]), least), 0, 0, 0, 0, least, 255};
    const unsigned steps = raised(data[0]) > raised(data[1]) ? 7 : 5;
    for (unsigned step = 1; step < steps; ++step)
        palette[step + 1] = between(palette[0], palette[1], step, steps);
    const auto bits = load_unaligned<std::uint64_t>(data);
    for (std::size_t i = 0; i < block.size(); ++i) block[i][channel] = palette[bits >> (16 + 3 * i) & 7];
}

}  // namespace

TexelBlock decode_block(TexelFormat format, const std::uint8_t* data) {
    using enum TexelFormat;
    if (format == bc7) return decode_bc7_block(data);
    if (format == etc1) return decode_etc1_block(data);
    TexelBlock block;
    if (format == dxt1 || format == dxt3 || format == dxt5) {
        decode_colors(format == dxt1 ? data : data + 8, format == dxt1, block);
        if (format == dxt3) decode_explicit_alpha(load_unaligned<std::uint64_t>(data), block);
        if (format == dxt5) decode_interpolated(data, false, 3, block);
        return block;
    }
    const bool is_signed = format == bc4_signed || format == bc5_signed;
    block.fill({0, 0, 0, 255});
    decode_interpolated(data, is_signed, 0, block);
    if (format == bc5 || format == bc5_signed) decode_interpolated(data + 8, is_signed, 1, block);
    return block;
}

void decode_blocks(TexelFormat format, Bytes blocks, std::size_t width, std::span<Rgba> pixels) {
    if (is_pvrtc(format)) return decode_pvrtc(format, blocks, width, pixels);
    const std::size_t height = pixels.size() / width;
    const std::size_t block_bytes = layout_of(format).bytes;
    const std::uint8_t* data = blocks.data();
    for (std::size_t top = 0; top < height; top += 4) {
        for (std::size_t left = 0; left < width; left += 4, data += block_bytes) {
            const TexelBlock block = decode_block(format, data);
            for (std::size_t row = 0; row < std::min<std::size_t>(4, height - top); ++row)
                std::copy_n(&block[4 * row], std::min<std::size_t>(4, width - left),
                            &pixels[(top + row) * width + left]);
        }
    }
}

}  // namespace urtext
