#include <bit>

#include "core/array_builder.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "image/blocks.hpp"
#include "image/pixel_work.hpp"

namespace urtext {
namespace {

std::int32_t halved(std::int32_t size, std::int32_t level) {
    return std::max(size >> level, 1);
}

std::int32_t face_count(const Texture& texture) {
    return texture.kind == TextureKind::cube ? 6 : 1;
}

}  // namespace

std::uint64_t level_bytes(const Texture& texture, std::int32_t level) {
    if (is_pvrtc(texture.format))
        return pvrtc_bytes(texture.format, halved(texture.width, level), halved(texture.height, level)) *
               halved(texture.depth, level);
    const TexelLayout& layout = layout_of(texture.format);
    const auto units = [&](std::int32_t size) {
        return layout.has_blocks ? (halved(size, level) + 3) / 4 : halved(size, level);
    };
    return std::uint64_t{layout.bytes} * units(texture.width) * units(texture.height) *
           halved(texture.depth, level);
}

void check_image_size(std::int64_t width, std::int64_t height, std::int64_t layers, const Place& place) {
    if (width <= 0 || height <= 0 || layers <= 0)
        malformed(place, "size: found {} by {} by {}, expected at least 1 of each", width, height, layers);
    const auto most = static_cast<std::int64_t>(limits::image_pixels);
    if (width > most || height > most / width || layers > most / (width * height))
        fail(ErrorCode::limit, place, "size: found {} by {} by {}, and the limit is {} pixels", width, height,
             layers, most);
}

std::int32_t most_levels(const Texture& texture) {
    return static_cast<std::int32_t>(
        std::bit_width(static_cast<std::uint32_t>(std::max({texture.width, texture.height, texture.depth}))));
}

void check_dimensions(const Texture& texture, const Place& place) {
    check_image_size(texture.width, texture.height, std::int64_t{texture.depth} * face_count(texture), place);
    const std::int32_t most = most_levels(texture);
    if (texture.level_count < 1 || texture.level_count > most)
        malformed(place, "number of levels: found {}, expected 1 to {}", texture.level_count, most);
}

std::vector<Bytes> layers_of(const Texture& texture, std::int32_t level) {
    check_dimensions(texture, {});
    if (texture.format == TexelFormat::other)
        fail(ErrorCode::unsupported, {}, "surface format {} is not one that Urtext decodes",
             texture.format_code);
    if (level < 0 || level >= texture.level_count ||
        std::ssize(texture.levels) != std::int64_t{face_count(texture)} * texture.level_count)
        fail(ErrorCode::invalid_argument, {}, "the texture has no level {}", level);
    const std::int32_t slices = halved(texture.depth, level);
    const std::uint64_t slice_bytes = level_bytes(texture, level) / slices;
    std::vector<Bytes> layers;
    for (std::int32_t layer = 0; layer < slices * face_count(texture); ++layer) {
        const Bytes data = texture.levels[layer / slices * texture.level_count + level].bytes();
        if (data.size() < slice_bytes * slices)
            fail(ErrorCode::invalid_argument, {}, "level {} of the texture is too short", level);
        layers.push_back(data.subspan(to_size(layer % slices * slice_bytes), to_size(slice_bytes)));
    }
    return layers;
}

Result<Image> decode_texture(const Texture& texture, std::int32_t level) {
    return guarded({}, [&] {
        const std::vector<Bytes> layers = layers_of(texture, level);
        const std::int32_t width = halved(texture.width, level);
        const std::int32_t height = halved(texture.height, level);
        ArrayBuilder<Rgba> pixels;
        for (const Bytes layer : layers) {
            const std::span<Rgba> target = pixels.extend(std::size_t{1} * width * height);
            layout_of(texture.format).has_blocks ? decode_blocks(texture.format, layer, width, target)
                                                 : decode_texels(texture.format, layer, target);
        }
        if (texture.alpha == AlphaUse::holds_red) {
            for (Rgba& pixel : pixels.items()) pixel = with_red_from_alpha(pixel);
        } else if (texture.alpha == AlphaUse::ignored) {
            for (Rgba& pixel : pixels.items()) pixel[3] = 255;
        }
        return Image{width, height * static_cast<std::int32_t>(layers.size()), pixels.finish()};
    });
}

Texture to_texture(const Image& image) {
    const Bytes bytes(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                      image.pixels.size() * sizeof(Rgba));
    return {.width = image.width,
            .height = image.height,
            .levels = {Blob(bytes, std::make_shared<const Image>(image))}};
}

}  // namespace urtext
