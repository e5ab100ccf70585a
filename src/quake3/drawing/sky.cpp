// A sky is a box around the eye, and a layer of clouds that curves like the Earth.
#include "core/portable_math.hpp"
#include "core/vector_math.hpp"
#include "quake3/drawing/world.hpp"

namespace urtext::quake3 {
namespace {

struct SkyAxes {
    Vec3 outward, right, down;
};

constexpr std::array<SkyAxes, 6> sky_axes{{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                           {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                           {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                           {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
                                           {{0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
                                           {{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}}};

}  // namespace

DrawSurface sky_face(std::size_t index, const Vec3& eye, float distance) {
    constexpr int cells = 8;
    const auto& [outward, right, down] = sky_axes.at(index);
    DrawSurface face;
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const float s = static_cast<float>(column) / cells;
            const float t = static_cast<float>(cells - row) / cells;
            face.vertices.push_back(
                {.position = eye + (outward + right * (2 * s - 1) + down * (2 * t - 1)) * distance,
                 .texture = {s, t},
                 .color = {255, 255, 255, 255}});
        }
    }
    face.indices = scene::grid_indices(scene::Grid(cells + 1, std::vector<DrawVertex>(cells + 1)));
    return face;
}

DrawSurface cloud_layer(float height, const Vec3& eye, float distance) {
    constexpr float earth = 4096;
    DrawSurface layer;
    for (std::size_t index = 0; index < 5; ++index) {
        DrawSurface face = sky_face(index, {}, 1);
        for (DrawVertex& vertex : face.vertices) {
            Vec3 ray = vertex.position;
            normalise(ray);
            const float reach =
                std::sqrt(ray[2] * ray[2] * earth * earth + height * (2 * earth + height)) - ray[2] * earth;
            Vec3 from_centre = ray * reach + Vec3{0, 0, earth};
            normalise(from_centre);
            vertex.position = eye + vertex.position * distance;
            vertex.texture = {math::acos(from_centre[0]), math::acos(from_centre[1])};
        }
        layer.append(face);
    }
    return layer;
}

}  // namespace urtext::quake3
