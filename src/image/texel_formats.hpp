#pragma once

#include <span>

#include "core/failure.hpp"
#include "core/writer.hpp"
#include "urtext/image/image.hpp"
#include "urtext/image/texture.hpp"

namespace urtext {

/// With 16 bits a channel.
using WideRgba = std::array<std::uint16_t, 4>;

enum class TexelEncoding { unsigned_bits, signed_byte, half, single };

struct TexelLayout {
    std::string_view name;
    std::uint32_t bytes;       ///< Of a texel, or of a block: 4 by 4, but for Pvrtc2's 8 by 4.
    std::uint32_t word_bytes;  ///< Of the units whose bytes a big-endian machine reverses.
    bool has_blocks = false;
};

const TexelLayout& layout_of(TexelFormat format);
TexelEncoding encoding_of(TexelFormat format);
bool holds_floats(TexelFormat format);

/// Of one face's level. 0 if the format is unknown.
std::uint64_t level_bytes(const Texture& texture, std::int32_t level);

/// The texels of each of a level's faces or slices. Throws a Failure if they are unknown, absent or too few.
std::vector<Bytes> layers_of(const Texture& texture, std::int32_t level);

/// As many as it takes to halve its longest side to 1.
std::int32_t most_levels(const Texture& texture);

/// Throws a Failure unless the sizes and the number of levels are possible.
void check_dimensions(const Texture& texture, const Place& place);
void check_image_size(std::int64_t width, std::int64_t height, std::int64_t layers, const Place& place);

/// `texels` holds as many as there are `pixels`. Not for formats with blocks.
void decode_texels(TexelFormat format, Bytes texels, std::span<Rgba> pixels);
/// The same, for a format of unsigned integers.
void decode_texels(TexelFormat format, Bytes texels, std::span<WideRgba> pixels);
/// Not for formats with blocks.
void encode_texels(TexelFormat format, std::span<const Rgba> pixels, Writer& texels);

/// Whether decode_texture() rounds or clamps texels of this format.
bool exceeds_8_bits(TexelFormat format);

/// Throws a Failure unless the size of a caller's Image matches its number of pixels.
inline void check_is_whole(const Image& image) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != std::uint64_t{1} * image.width * image.height)
        fail(ErrorCode::invalid_argument, {}, "an image of {} by {} has {} pixels", image.width, image.height,
             image.pixels.size());
}

}  // namespace urtext
