// Skies as boxes around the eye, and as panoramas. Directions have z up.
#pragma once

#include <functional>
#include <span>

#include "core/vector_math.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// Where a face of a box lies, and how its image runs as seen from within.
struct SkyFace {
    Vec3 outward, right, down;

    Vec3 direction_at(const Vec2& place) const {
        return outward + right * (2 * place[0] - 1) + down * (2 * place[1] - 1);
    }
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

/// Texels of a panorama's row that lie on one face, near enough to a straight line.
struct SkyRun {
    std::size_t face;
    Vec2 from, to;
    Range texels;
};

/// The directions of a panorama's texels.
class Panorama {
public:
    /// Wide enough for a box whose faces have that side, within reason.
    explicit Panorama(std::int32_t face_side);

    /// The box's images are in the order of its faces, and one without pixels is black. `cover`, if there is
    /// one, may then change each row.
    Image paint(const SkyFaces& faces, std::span<const Image, 6> box,
                const std::function<void(std::span<const SkyRun>, std::span<Rgba>)>& cover = {}) const;

    std::size_t texels() const { return rows_.size() * columns_.size(); }

private:
    std::vector<SkyRun> runs_of(const SkyFaces& faces, const Vec2& row) const;

    std::vector<Vec2> columns_, rows_;
};

/// A material that shows the panorama, which is added to the scene.
Material sky_material(Scene& scene, const std::string& name, const Image& panorama);

/// Seen from within, with the coordinates of a panorama. It is in a scene's axes.
Primitive sky_sphere(float radius);

}  // namespace urtext::scene
