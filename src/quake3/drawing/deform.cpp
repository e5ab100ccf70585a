#include <numbers>

#include "core/vector_math.hpp"
#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {
namespace {

void move_vertex(DrawVertex& vertex, const Deformation& deformation, double seconds) {
    const Vec3& numbers = deformation.numbers;
    const float along = vertex.position[0] + vertex.position[1] + vertex.position[2];
    if (deformation.kind == Deformation::Kind::wave) {
        Wave wave = deformation.wave;
        if (wave.frequency != 0) wave.phase += along * (numbers[0] != 0 ? 1 / numbers[0] : 100);
        vertex.position = vertex.position + vertex.normal * value_of(wave, seconds);
    } else if (deformation.kind == Deformation::Kind::bulge) {
        const double radians = f64(vertex.texture[0] * numbers[0]) + seconds * f64(numbers[2]);
        vertex.position =
            vertex.position + vertex.normal * (numbers[1] * table_sine(radians / (2 * std::numbers::pi)));
    } else if (deformation.kind == Deformation::Kind::move) {
        vertex.position = vertex.position + numbers * value_of(deformation.wave, seconds);
    } else if (deformation.kind == Deformation::Kind::normals) {
        for (int axis = 0; axis < 3; ++axis)
            vertex.normal[axis] +=
                numbers[0] * smooth_noise(100 * axis + f64(along) + seconds * f64(numbers[1]));
        normalise(vertex.normal);
    }
}

/// Each four vertices become a square that faces the eye.
void face_the_eye(DrawSurface& surface, const FrameState& frame) {
    constexpr std::array<Vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    surface.indices.clear();
    for (std::uint32_t first = 0; first + 4 <= surface.vertices.size(); first += 4) {
        const std::span quad = std::span(surface.vertices).subspan(first, 4);
        const Vec3 middle =
            (quad[0].position + quad[1].position + quad[2].position + quad[3].position) * 0.25f;
        const float radius = length(quad[0].position - middle) * 0.707f;
        const Rgba color = quad[0].color;
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 offset = frame.left * (1 - 2 * corners[i][0]) + frame.up * (1 - 2 * corners[i][1]);
            quad[i] = {middle + offset * radius, corners[i], corners[i], -frame.forward, color};
        }
        surface.indices.insert(surface.indices.end(),
                               {first, first + 1, first + 3, first + 3, first + 1, first + 2});
    }
}

/// Each quad turns about its long axis.
void pivot_to_the_eye(DrawSurface& surface, const FrameState& frame) {
    using Edge = std::array<std::uint32_t, 2>;
    const std::size_t quads = std::min(surface.vertices.size() / 4, surface.indices.size() / 6);
    for (std::uint32_t quad = 0; quad < quads; ++quad) {
        const auto end = [&](const Edge& edge, std::size_t which) -> Vec3& {
            return surface.vertices[4 * quad + edge[which]].position;
        };
        const auto size = [&](const Edge& edge) { return length(end(edge, 0) - end(edge, 1)); };
        std::array<Edge, 6> edges{{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}};
        for (std::size_t i = 0; i < 2; ++i)
            std::swap(edges[i], *std::ranges::min_element(std::span(edges).subspan(i), {}, size));
        const std::array middles{midpoint(end(edges[0], 0), end(edges[0], 1)),
                                 midpoint(end(edges[1], 0), end(edges[1], 1))};
        const std::array sizes{size(edges[0]), size(edges[1])};
        Vec3 across = cross(middles[1] - middles[0], frame.forward);
        normalise(across);
        for (std::size_t i = 0; i < 2; ++i) {
            const Edge ends{4 * quad + edges[i][0], 4 * quad + edges[i][1]};
            const bool runs_forward =
                !std::ranges::search(std::span(surface.indices).subspan(std::size_t{6} * quad, 6), ends)
                     .empty();
            const Vec3 half = across * (sizes[i] * (runs_forward ? -0.5f : 0.5f));
            end(edges[i], 0) = middles[i] + half;
            end(edges[i], 1) = middles[i] - half;
        }
    }
}

}  // namespace

void deform(DrawSurface& surface, const Deformation& deformation, const FrameState& frame) {
    if (deformation.kind == Deformation::Kind::autosprite) return face_the_eye(surface, frame);
    if (deformation.kind == Deformation::Kind::autosprite2) return pivot_to_the_eye(surface, frame);
    for (DrawVertex& vertex : surface.vertices) move_vertex(vertex, deformation, frame.seconds);
}

}  // namespace urtext::quake3
