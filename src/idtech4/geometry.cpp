#include "core/vector_math.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/geometry_builder.hpp"

namespace urtext::idtech4 {

std::optional<Bounds> bounds_of(const Geometry& geometry) {
    if (geometry.vertices.empty()) return std::nullopt;
    Bounds bounds{geometry.vertices[0].position, geometry.vertices[0].position};
    for (const Vertex& vertex : geometry.vertices) include(bounds, {vertex.position, vertex.position});
    return bounds;
}

void derive_normals(std::span<Vertex> vertices, std::span<const std::uint32_t> indices) {
    for (Vertex& vertex : vertices) vertex.normal = {};
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3& first = vertices[indices[i]].position;
        const Vec3 normal = normalised(
            cross(vertices[indices[i + 2]].position - first, vertices[indices[i + 1]].position - first));
        for (const std::uint32_t corner : indices.subspan(i, 3))
            vertices[corner].normal = vertices[corner].normal + normal;
    }
    for (Vertex& vertex : vertices) vertex.normal = normalised(vertex.normal);
}

std::uint8_t color_byte(float value) {
    return static_cast<std::uint8_t>(truncated(value));
}

}  // namespace urtext::idtech4
