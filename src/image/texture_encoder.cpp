#include "image/texture_encoder.hpp"

#include <algorithm>

#include "core/sizes.hpp"
#include "image/blocks.hpp"
#include "image/halve.hpp"

namespace urtext {
namespace {

bool can_encode(TexelFormat format) {
    using enum TexelFormat;
    return layout_of(format).has_blocks
               ? format == dxt1 || format == dxt3 || format == dxt5 || format == etc1 || is_pvrtc(format)
               : format != other;
}

/// Past the picture's edge, its last texels repeat.
TexelBlock block_from(std::span<const Rgba> pixels, std::size_t width, std::size_t left, std::size_t top) {
    TexelBlock block;
    for (std::size_t i = 0; i < block.size(); ++i)
        block[i] = pixels[std::min(top + i / 4, pixels.size() / width - 1) * width +
                          std::min(left + i % 4, width - 1)];
    return block;
}

/// `earlier` is empty, or has blocks of the same format and number.
void encode_layer(TexelFormat format, std::span<const Rgba> pixels, std::size_t width, Bytes earlier,
                  Writer& out) {
    if (!layout_of(format).has_blocks) return encode_texels(format, pixels, out);
    if (is_pvrtc(format)) return encode_pvrtc(format, pixels, width, out);
    const std::size_t size = layout_of(format).bytes;
    for (std::size_t top = 0, offset = 0; top < pixels.size() / width; top += 4) {
        for (std::size_t left = 0; left < width; left += 4, offset += size) {
            const TexelBlock block = block_from(pixels, width, left, top);
            if (!earlier.empty() && decode_block(format, &earlier[offset]) == block) {
                out.write(earlier.subspan(offset, size));
                continue;
            }
            const BlockBytes made =
                format == TexelFormat::etc1 ? encode_etc1_block(block) : encode_dxt_block(format, block);
            out.write(std::span(made).first(size));
        }
    }
}

/// `shape` as one level of colours.
Texture of_colors(Texture shape, const Image& pixels) {
    const Blob all = to_texture(pixels).levels[0];
    const std::size_t faces = shape.kind == TextureKind::cube ? 6 : 1;
    shape.format = TexelFormat::color;
    shape.level_count = 1;
    shape.levels.clear();
    for (std::size_t face = 0; face < faces; ++face)
        shape.levels.push_back(all.share(all.bytes().subspan(all.size() / faces * face, all.size() / faces)));
    return shape;
}

}  // namespace

Texture encoded_texture(Texture shape, const Image& pixels, const Texture* earlier) {
    if (!can_encode(shape.format))
        fail(ErrorCode::unsupported, {}, "surface format {} is not one that Urtext encodes",
             shape.format_code);
    check_dimensions(shape, {});
    const auto outline = [](const Texture& one) {
        return std::tuple(one.kind, one.format, one.width, one.height, one.depth);
    };
    const std::vector<Bytes> kept = earlier != nullptr && outline(*earlier) == outline(shape)
                                        ? layers_of(*earlier, 0)
                                        : std::vector<Bytes>();
    Texture colors = of_colors(shape, pixels);
    const std::size_t faces = colors.levels.size();
    shape.levels.assign(faces * shape.level_count, {});
    for (std::int32_t level = 0; level < shape.level_count; ++level) {
        if (level > 0) colors = halved_once(colors);
        const std::vector<Bytes> layers = layers_of(colors, 0);
        for (std::size_t face = 0; face < faces; ++face) {
            Writer out(to_size(level_bytes(shape, level)));
            for (std::size_t i = face; i < layers.size(); i += faces) {
                const std::span texels(reinterpret_cast<const Rgba*>(layers[i].data()),
                                       layers[i].size() / sizeof(Rgba));
                encode_layer(shape.format, texels, colors.width,
                             level == 0 && !kept.empty() ? kept[i] : Bytes(), out);
            }
            shape.levels[face * shape.level_count + level] = Blob(std::move(out).finish());
        }
    }
    return shape;
}

}  // namespace urtext
