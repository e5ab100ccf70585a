// Skies as boxes around the eye, and as panoramas. Directions have z up.
#pragma once

#include <span>

#include "core/vector_math.hpp"
#include "image/pixel_work.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// Where a face of a box lies, and how its image runs as seen from within.
struct SkyFace {
    Vec3 outward, right, down;

    Vec3 direction_at(const Vec2& place) const { return outward + right * (2 * place[0] - 1) + down * (2 * place[1] - 1); }
    /// For a direction that meets this face.
    Vec2 place_of(const Vec3& direction) const {
        const float scale = 0.5f / dot(direction, outward);
        return {0.5f + dot(direction, right) * scale, 0.5f + dot(direction, down) * scale};
    }
};

/// +x, -x, +y, -y, +z and -z.
using SkyFaces = std::array<SkyFace, 6>;

/// As a camera that stands upright sees them.
constexpr SkyFaces upright_faces{{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                  {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                  {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                  {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
                                  {{0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
                                  {{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}}};

/// As OpenGL has a cube map's.
constexpr SkyFaces native_faces{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                 {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                 {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                 {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                 {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                 {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

/// The index of the one that it meets.
inline std::size_t face_toward(const Vec3& direction) {
    std::size_t axis = std::abs(direction[1]) > std::abs(direction[0]) ? 1 : 0;
    if (std::abs(direction[2]) > std::abs(direction[axis])) axis = 2;
    return 2 * axis + (direction[axis] < 0 ? 1 : 0);
}

/// The directions of a panorama's texels.
class Panorama {
public:
    /// Wide enough for a box whose faces have that side, within reason.
    explicit Panorama(std::int32_t face_side);

    /// `color_at(face, place)` gives levels from 0 to 255.
    Image paint(const SkyFaces& faces, const auto& color_at) const {
        std::vector<Rgba> pixels;
        pixels.reserve(texels());
        for (const auto& [level, rise] : rows_) {
            for (const auto& [x, y] : columns_) {
                const Vec3 direction{x * level, y * level, rise};
                const std::size_t face = face_toward(direction);
                const Vec4 color = color_at(face, faces[face].place_of(direction));
                pixels.push_back({nearest_level(color[0]), nearest_level(color[1]), nearest_level(color[2]), 255});
            }
        }
        return {static_cast<std::int32_t>(columns_.size()), static_cast<std::int32_t>(rows_.size()), std::move(pixels)};
    }

    std::size_t texels() const { return rows_.size() * columns_.size(); }

private:
    std::vector<Vec2> columns_, rows_;
};

/// A material that shows the panorama, which is added to the scene.
Material sky_material(Scene& scene, const std::string& name, Image panorama);

/// Seen from within, with the coordinates of a panorama. It is in a scene's axes.
Primitive sky_sphere(float radius);

}  // namespace urtext::scene
