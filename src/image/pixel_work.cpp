#include "image/pixel_work.hpp"

#include <cmath>

#include "core/sizes.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext {
namespace {

float component_of(std::uint8_t level) {
    return static_cast<float>(level) / 127.5f - 1;
}

/// How far the vectors are from a length of 1, if that channel holds x.
double misfit_of(const Image& normals, std::size_t channel) {
    double sum = 0;
    for (const Rgba& pixel : normals.pixels) {
        const Vec3 normal{component_of(pixel[channel]), component_of(pixel[1]), component_of(pixel[2])};
        sum += static_cast<double>(
            std::abs(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2] - 1));
    }
    return sum;
}

Rgba with_z_rebuilt(Rgba pixel) {
    const float x = component_of(pixel[0]);
    const float y = component_of(pixel[1]);
    pixel[2] = nearest_level(127.5f * (1 + std::sqrt(std::max(1 - x * x - y * y, 0.0f))));
    return pixel;
}

}  // namespace

Result<Image> first_level_of(const Texture& texture) {
    const std::uint64_t count = std::uint64_t{1} * texture.width * texture.height;
    if (texture.format != TexelFormat::color || texture.kind != TextureKind::flat ||
        texture.alpha >= AlphaUse::ignored || count == 0 || texture.levels.empty() ||
        texture.levels[0].size() != count * sizeof(Rgba))
        return decode_texture(texture);
    const auto owner = std::make_shared<const Blob>(texture.levels[0]);
    return Image{texture.width, texture.height,
                 Array<Rgba>({reinterpret_cast<const Rgba*>(owner->bytes().data()), to_size(count)}, owner)};
}

Result<Texture> unpacked_normals(const Texture& texture) {
    using enum TexelFormat;
    return first_level_of(texture).map([&](const Image& image) {
        if (texture.format == bc5 || texture.format == bc5_signed || texture.format == normalized_byte2)
            return to_texture(with_each_pixel(image, with_z_rebuilt));
        // Games move x into alpha, which is compressed best. Only the vectors tell whether one has.
        if ((texture.format == dxt5 || texture.format == bc7) && misfit_of(image, 3) < misfit_of(image, 0))
            return to_texture(with_each_pixel(image, with_red_from_alpha));
        return to_texture(image);
    });
}

}  // namespace urtext
