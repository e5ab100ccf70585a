// The texel formats that have blocks. `pixels` are rows of `width`, and the blocks cover all of them.
#pragma once

#include "image/texel_formats.hpp"

namespace urtext {

/// Of 4 by 4, row by row.
using TexelBlock = std::array<Rgba, 16>;
using BlockBytes = std::array<std::uint8_t, 16>;

/// Its texels blend the colours of four blocks, so no block can be read or written alone.
inline bool is_pvrtc(TexelFormat format) {
    return format == TexelFormat::pvrtc2 || format == TexelFormat::pvrtc4;
}

inline int squared_distance(const Rgba& first, const Rgba& second, std::size_t channels = 3) {
    int sum = 0;
    for (std::size_t i = 0; i < channels; ++i) sum += (first[i] - second[i]) * (first[i] - second[i]);
    return sum;
}

void decode_blocks(TexelFormat format, Bytes blocks, std::size_t width, std::span<Rgba> pixels);
TexelBlock decode_block(TexelFormat format, const std::uint8_t* data);
TexelBlock decode_bc7_block(const std::uint8_t* data);

/// For Dxt1, Dxt3 and Dxt5. Dxt1 fills the first half, and drops the texels whose alpha is below 128.
BlockBytes encode_dxt_block(TexelFormat format, const TexelBlock& block);

TexelBlock decode_etc1_block(const std::uint8_t* data);
/// It fills the first half.
BlockBytes encode_etc1_block(const TexelBlock& block);

std::uint64_t pvrtc_bytes(TexelFormat format, std::size_t width, std::size_t height);
void decode_pvrtc(TexelFormat format, Bytes blocks, std::size_t width, std::span<Rgba> pixels);
void encode_pvrtc(TexelFormat format, std::span<const Rgba> pixels, std::size_t width, Writer& blocks);

}  // namespace urtext
