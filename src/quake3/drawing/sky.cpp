// A sky is a box around the eye, and a layer of clouds that curves like the Earth.
#include "scene/sky.hpp"

#include "core/portable_math.hpp"
#include "core/vector_math.hpp"
#include "quake3/drawing/world.hpp"

namespace urtext::quake3 {

DrawSurface sky_face(std::size_t index, const Vec3& eye, float distance) {
    constexpr int cells = sky_cells;
    const scene::SkyFace& axes = scene::upright_faces.at(sky_face_order.at(index));
    DrawSurface face;
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const float s = static_cast<float>(column) / cells;
            const float t = static_cast<float>(cells - row) / cells;
            face.vertices.push_back({.position = eye + axes.direction_at({s, t}) * distance,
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
