#include <bit>

#include "core/array_builder.hpp"
#include "core/limits.hpp"
#include "image/texel_formats.hpp"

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

void check_dimensions(const Texture& texture, const Place& place) {
    check_image_size(texture.width, texture.height, std::int64_t{texture.depth} * face_count(texture), place);
    const auto most = static_cast<std::int32_t>(
        std::bit_width(static_cast<std::uint32_t>(std::max({texture.width, texture.height, texture.depth}))));
    if (texture.level_count < 1 || texture.level_count > most)
        malformed(place, "number of levels: found {}, expected 1 to {}", texture.level_count, most);
}

Result<Image> decode_texture(const Texture& texture, std::int32_t level) {
    return guarded({}, [&] {
        check_dimensions(texture, {});
        if (texture.format == TexelFormat::other)
            fail(ErrorCode::unsupported, {}, "surface format {} is not one that Urtext decodes",
                 texture.format_code);
        if (level < 0 || level >= texture.level_count ||
            std::ssize(texture.levels) != std::int64_t{face_count(texture)} * texture.level_count)
            fail(ErrorCode::invalid_argument, {}, "the texture has no level {}", level);
        const std::int32_t width = halved(texture.width, level);
        const std::int32_t height = halved(texture.height, level);
        const std::int32_t slices = halved(texture.depth, level);
        const std::uint64_t slice_bytes = level_bytes(texture, level) / slices;
        ArrayBuilder<Rgba> pixels;
        for (std::int32_t layer = 0; layer < slices * face_count(texture); ++layer) {
            const Bytes data = texture.levels[layer / slices * texture.level_count + level].bytes();
            if (data.size() < slice_bytes * slices)
                fail(ErrorCode::invalid_argument, {}, "level {} of the texture is too short", level);
            const Bytes slice = data.subspan(layer % slices * slice_bytes);
            const std::span<Rgba> target = pixels.extend(std::size_t{1} * width * height);
            layout_of(texture.format).has_blocks ? decode_dxt(texture.format, slice, width, target)
                                                 : decode_texels(texture.format, slice, target);
        }
        return Image{width, height * slices * face_count(texture), pixels.finish()};
    });
}

Texture to_texture(const Image& image) {
    const Bytes bytes(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                      image.pixels.size() * sizeof(Rgba));
    return {.width = image.width,
            .height = image.height,
            .levels = {Blob(bytes, std::make_shared<const Image>(image))}};
}

Image unpremultiplied(const Image& image) {
    std::vector<Rgba> pixels(image.pixels.begin(), image.pixels.end());
    for (Rgba& pixel : pixels) {
        const int alpha = pixel[3];
        for (std::uint8_t& channel : std::span(pixel).first<3>())
            channel = static_cast<std::uint8_t>(
                alpha == 0 ? 0 : std::min((channel * 255 + alpha / 2) / alpha, 255));
    }
    return {image.width, image.height, std::move(pixels)};
}

}  // namespace urtext
