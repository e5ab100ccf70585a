#include "image/halve.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "image/texel_formats.hpp"

namespace urtext {
namespace {

/// Width, height and depth.
using Extent = std::array<std::size_t, 3>;

/// Each texel is the mean of those that it replaces, or the first of them if bytes have no mean.
Blob halved_face(Bytes texels, const Extent& from, const Extent& to, TexelFormat format) {
    const std::size_t texel_bytes = layout_of(format).bytes;
    const std::size_t samples = format == TexelFormat::color ? 8 : 1;
    std::vector<std::uint8_t> made(to[0] * to[1] * to[2] * texel_bytes);
    for (std::size_t i = 0; i < made.size(); ++i) {
        const std::size_t texel = i / texel_bytes;
        const Extent place{texel % to[0], texel / to[0] % to[1], texel / to[0] / to[1]};
        std::size_t sum = 0;
        for (std::size_t corner = 0; corner < samples; ++corner) {
            const auto at = [&](std::size_t axis) {
                return std::min(2 * place[axis] + (corner >> axis & 1), from[axis] - 1);
            };
            sum += texels[((at(2) * from[1] + at(1)) * from[0] + at(0)) * texel_bytes + i % texel_bytes];
        }
        made[i] = static_cast<std::uint8_t>((sum + samples / 2) / samples);
    }
    return Blob(std::move(made));
}

}  // namespace

Texture halved_once(const Texture& texture) {
    Texture half = texture;
    for (std::int32_t* side : {&half.width, &half.height, &half.depth}) *side = std::max(*side / 2, 1);
    half.levels.clear();
    if (texture.level_count > 1) {
        --half.level_count;
        for (std::size_t i = 0; i < texture.levels.size(); ++i) {
            if (i % texture.level_count != 0) half.levels.push_back(texture.levels[i]);
        }
        return half;
    }
    // This also checks the sizes.
    const Blob pixels = to_texture(unwrap(decode_texture(texture))).levels[0];
    const bool is_decoded =
        layout_of(texture.format).has_blocks ||
        (!exceeds_8_bits(texture.format) && encoding_of(texture.format) != TexelEncoding::signed_byte);
    if (is_decoded) half.format = TexelFormat::color;
    const auto extent_of = [](const Texture& one) {
        return Extent{static_cast<std::size_t>(one.width), static_cast<std::size_t>(one.height),
                      static_cast<std::size_t>(one.depth)};
    };
    for (std::size_t face = 0; face < texture.levels.size(); ++face) {
        const Bytes texels = is_decoded ? pixels.bytes().subspan(pixels.size() / texture.levels.size() * face)
                                        : texture.levels[face].bytes();
        half.levels.push_back(halved_face(texels, extent_of(texture), extent_of(half), half.format));
    }
    return half;
}

Texture halved_to_fit(Texture texture, std::int32_t longest_side) {
    while (std::max({texture.width, texture.height, texture.depth}) > std::max(longest_side, 1))
        texture = halved_once(texture);
    return texture;
}

}  // namespace urtext
