#include "idtech4/drawing/image_functions.hpp"

#include "core/vector_math.hpp"
#include "idtech4/arithmetic.hpp"
#include "image/pixel_work.hpp"

namespace urtext::idtech4 {
namespace {

Image painted(const Image& like, const auto& texel_at) {
    std::vector<Rgba> pixels;
    pixels.reserve(like.pixels.size());
    for (std::int32_t y = 0; y < like.height; ++y) {
        for (std::int32_t x = 0; x < like.width; ++x) pixels.push_back(texel_at(x, y));
    }
    return {like.width, like.height, std::move(pixels)};
}

/// It repeats. The place may lie one texel outside.
const Rgba& texel_of(const Image& image, std::int32_t x, std::int32_t y) {
    const auto within = [](std::int32_t at, std::int32_t side) {
        return at + (at < 0 ? side : 0) - (at >= side ? side : 0);
    };
    return image.pixels[std::size_t{1} * within(y, image.height) * image.width + within(x, image.width)];
}

/// The second image is stretched over the first, without filtering.
Image combined(const Image& first, const Image& second, const auto& combine) {
    return painted(first, [&](std::int32_t x, std::int32_t y) {
        const auto across = static_cast<std::int32_t>(std::int64_t{x} * second.width / first.width);
        const auto down = static_cast<std::int32_t>((4 * std::int64_t{y} + 1) * second.height /
                                                    (4 * std::int64_t{first.height}));
        return combine(texel_of(first, x, y), texel_of(second, across, down));
    });
}

std::uint8_t grey_of(const Rgba& texel) {
    return static_cast<std::uint8_t>((texel[0] + texel[1] + texel[2]) / 3);
}

std::uint8_t opposite(std::uint8_t level) {
    return 255 - level;
}

Vec3 normal_in(const Rgba& texel) {
    return Vec3{static_cast<float>(texel[0] - 128), static_cast<float>(texel[1] - 128),
                static_cast<float>(texel[2] - 128)} *
           (1.0f / 127);
}

Vec3 of_length_1(Vec3 vector) {
    normalise(vector);
    return vector;
}

Rgba texel_for(const Vec3& direction, std::uint8_t alpha = 255) {
    const Vec3 normal = of_length_1(direction);
    const auto level = [&](std::size_t i) {
        return static_cast<std::uint8_t>(truncated(normal[i] * 127 + 128));
    };
    return {level(0), level(1), level(2), alpha};
}

// The mean of the normals of two triangles, which lie to the right of the texel and below it.
Image normals_of_heights(const Image& heights, float scale) {
    return painted(heights, [&](std::int32_t x, std::int32_t y) {
        const auto height = [&](std::int32_t right, std::int32_t down) {
            return static_cast<float>(grey_of(texel_of(heights, x + right, y + down))) * scale / 256;
        };
        const float downward = height(0, 0) - height(0, 1);
        return texel_for(of_length_1({height(0, 0) - height(1, 0), downward, 1}) +
                         of_length_1({height(0, 1) - height(1, 1), downward, 1}));
    });
}

Rgba sum_of_normals(const Rgba& first, const Rgba& second) {
    Vec3 normal = normal_in(first);
    if (dot(normal, normal) < 1)
        normal[2] = std::sqrt(std::max(1 - normal[0] * normal[0] - normal[1] * normal[1], 0.0f));
    const Vec3 other = normal_in(second);
    return texel_for(normal + Vec3{other[0], other[1], 0});
}

Image smoothed(const Image& normals) {
    return painted(normals, [&](std::int32_t x, std::int32_t y) {
        Vec3 sum{};
        for (std::int32_t i = 0; i < 9; ++i) {
            const Rgba& texel = texel_of(normals, x + i % 3 - 1, y + i / 3 - 1);
            if ((texel[0] | texel[1] | texel[2]) != 0) sum = sum + normal_in(texel);
        }
        return texel_for(sum, texel_of(normals, x, y)[3]);
    });
}

Rgba sum_of_colors(Rgba first, const Rgba& second) {
    for (std::size_t i = 0; i < 4; ++i)
        first[i] = static_cast<std::uint8_t>(std::min(first[i] + second[i], 255));
    return first;
}

// As in the engine, a product above 255 wraps around.
Image scaled(const Image& image, std::span<const float> factors) {
    return with_each_pixel(image, [&](Rgba texel) {
        for (std::size_t i = 0; i < factors.size(); ++i)
            texel[i] = static_cast<std::uint8_t>(truncated(static_cast<float>(texel[i]) * factors[i]));
        return texel;
    });
}

Image with_channel_of(const Image& image, std::size_t channel, const Image& other) {
    return combined(image, other, [channel](Rgba texel, const Rgba& given) {
        texel[channel] = given[0];
        texel[3] = 255;
        return texel;
    });
}

}  // namespace

Image result_of(const ImageStep& step, std::span<const Image> operands) {
    const std::string& word = step.word;
    const Image& image = operands[0];
    if (word == "heightmap") return normals_of_heights(image, step.numbers.empty() ? 1 : step.numbers[0]);
    if (word == "smoothnormals") return smoothed(image);
    if (word == "scale") return scaled(image, step.numbers);
    if (word == "addnormals" && operands.size() == 2) return combined(image, operands[1], sum_of_normals);
    if (word == "add") return combined(image, operands[1], sum_of_colors);
    if (word == "combinergba") return with_channel_of(with_channel_of(image, 1, operands[1]), 2, operands[2]);
    if (word == "invertalpha")
        return with_each_pixel(image, [](Rgba t) { return Rgba{t[0], t[1], t[2], opposite(t[3])}; });
    if (word == "invertgreen")
        return with_each_pixel(image, [](Rgba t) { return Rgba{t[0], opposite(t[1]), t[2], t[3]}; });
    if (word == "invertcolor")
        return with_each_pixel(
            image, [](Rgba t) { return Rgba{opposite(t[0]), opposite(t[1]), opposite(t[2]), t[3]}; });
    if (word == "makeintensity")
        return with_each_pixel(image, [](Rgba t) { return Rgba{t[0], t[0], t[0], t[0]}; });
    if (word == "makealpha")
        return with_each_pixel(image, [](Rgba t) { return Rgba{255, 255, 255, grey_of(t)}; });
    return image;
}

Image with_border(const Image& image, Wrapping wrapping) {
    const Rgba border = wrapping == Wrapping::black_border ? Rgba{0, 0, 0, 255} : Rgba{255, 255, 255, 0};
    return painted(image, [&](std::int32_t x, std::int32_t y) {
        return x == 0 || y == 0 || x + 1 == image.width || y + 1 == image.height ? border
                                                                                 : texel_of(image, x, y);
    });
}

}  // namespace urtext::idtech4
