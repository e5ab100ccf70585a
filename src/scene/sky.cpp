#include "scene/sky.hpp"

#include <numbers>

#include "core/portable_math.hpp"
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

}  // namespace

Panorama::Panorama(std::int32_t face_side) {
    const std::int32_t height = 2 * std::clamp(face_side, 32, 512);
    for (std::int32_t i = 0; i < 2 * height; ++i) columns_.push_back(heading_at((i + 0.5) / (2 * height)));
    for (std::int32_t i = 0; i < height; ++i) rows_.push_back(elevation_at((i + 0.5) / height));
}

Material sky_material(Scene& scene, const std::string& name, Image panorama) {
    const std::int32_t picture = append(scene.pictures, Picture{name, std::move(panorama)});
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
