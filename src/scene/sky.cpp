#include "scene/sky.hpp"

#include <numbers>

#include "core/portable_math.hpp"
#include "image/jpeg.hpp"
#include "image/sampling.hpp"
#include "scene/building.hpp"

namespace urtext::scene {
namespace {

/// The cosine and the sine of the angle from +x, for a place across a panorama.
Vec2 heading_at(double across) {
    const double angle = std::numbers::pi * (1 - 2 * across);
    return {f32(math::cos(angle)), f32(math::sin(angle))};
}

/// The same of the angle above the horizon, for a place down it.
Vec2 elevation_at(double down) {
    return heading_at(0.25 + down / 2);
}

std::size_t face_toward(const Vec3& direction) {
    std::size_t axis = std::abs(direction[1]) > std::abs(direction[0]) ? 1 : 0;
    if (std::abs(direction[2]) > std::abs(direction[axis])) axis = 2;
    return 2 * axis + (direction[axis] < 0 ? 1 : 0);
}

}  // namespace

Panorama::Panorama(std::int32_t face_side) {
    const std::int32_t height = 3 * std::clamp(face_side, 32, 512) / 2;
    for (std::int32_t i = 0; i < 2 * height; ++i) columns_.push_back(heading_at((i + 0.5) / (2 * height)));
    for (std::int32_t i = 0; i < height; ++i) rows_.push_back(elevation_at((i + 0.5) / height));
}

std::vector<SkyRun> Panorama::runs_of(const SkyFaces& faces, const Vec2& row) const {
    constexpr std::int32_t longest = 16;
    const auto width = static_cast<std::int32_t>(columns_.size());
    const auto direction_at = [&](std::int32_t column) {
        const auto [x, y] = columns_[column < width ? column : 0];
        return Vec3{x * row[0], y * row[0], row[1]};
    };
    std::vector<SkyRun> runs;
    for (std::int32_t first = 0; first < width; first += runs.back().texels.count) {
        const std::size_t face = face_toward(direction_at(first));
        std::int32_t count = std::min(longest, width - first);
        while (count > 1 && face_toward(direction_at(first + count)) != face) count /= 2;
        runs.push_back({face,
                        faces[face].place_of(direction_at(first)),
                        faces[face].place_of(direction_at(first + count)),
                        {first, count}});
    }
    return runs;
}

Image Panorama::paint(const SkyFaces& faces, std::span<const Image, 6> box,
                      const std::function<void(std::span<const SkyRun>, std::span<Rgba>)>& cover) const {
    std::vector<Rgba> pixels(texels());
    for (std::size_t y = 0; y < rows_.size(); ++y) {
        const std::vector<SkyRun> runs = runs_of(faces, rows_[y]);
        const std::span<Rgba> row = std::span(pixels).subspan(y * columns_.size(), columns_.size());
        for (const auto& [face, from, to, texels] : runs) {
            if (!box[face].pixels.empty()) sample_line(box[face], from, to, true, texels.of(row));
        }
        if (cover) cover(runs, row);
    }
    return {static_cast<std::int32_t>(columns_.size()), static_cast<std::int32_t>(rows_.size()),
            std::move(pixels)};
}

Material sky_material(Scene& scene, const std::string& name, const Image& panorama) {
    const std::int32_t picture = append(scene.pictures, Picture{name, {}, jpeg_of(panorama)});
    return {.name = name, .color_picture = picture, .shading = Shading::sky, .casts_shadows = false};
}

Primitive sky_sphere(float radius) {
    constexpr std::uint32_t rows = 24;
    constexpr std::uint32_t columns = 48;
    Primitive sphere;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const Vec2 place{static_cast<float>(column) / columns, static_cast<float>(row) / rows};
            const auto [x, y] = heading_at(f64(place[0]));
            const auto [level, rise] = elevation_at(f64(place[1]));
            const Vec3 direction = direction_from_z_up({x * level, y * level, rise});
            const auto here = static_cast<std::uint32_t>(sphere.positions.size());
            const std::uint32_t below = here + columns + 1;
            sphere.positions.push_back(direction * radius);
            sphere.normals.push_back(-direction);
            sphere.coordinates.push_back(place);
            if (row == rows || column == columns) continue;
            if (row > 0) sphere.indices.insert(sphere.indices.end(), {here, below, here + 1});
            if (row + 1 < rows) sphere.indices.insert(sphere.indices.end(), {here + 1, below, below + 1});
        }
    }
    return sphere;
}

}  // namespace urtext::scene
