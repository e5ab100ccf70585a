#include "draw/xna/shapes.hpp"

#include <cmath>
#include <cstring>
#include <numbers>

#include "core/portable_math.hpp"

namespace urtext::draw {
namespace {

struct Vertex {
    Vec3 position;
    std::array<float, 2> coordinates;
    Vec3 normal, tangent, binormal;
};

DrawCall call_of(const std::vector<Vertex>& vertices, Primitive primitive) {
    using enum xna::VertexUsage;
    constexpr auto vector3 = xna::VertexFormat::vector3;
    const xna::VertexDeclaration declaration{
        sizeof(Vertex),
        {{offsetof(Vertex, position), vector3, position},
         {offsetof(Vertex, coordinates), xna::VertexFormat::vector2, texture_coordinate},
         {offsetof(Vertex, normal), vector3, normal},
         {offsetof(Vertex, tangent), vector3, tangent},
         {offsetof(Vertex, binormal), vector3, binormal}}};
    const auto count = static_cast<std::int32_t>(vertices.size());
    std::vector<std::uint8_t> bytes(vertices.size() * sizeof(Vertex));
    std::memcpy(bytes.data(), vertices.data(), bytes.size());
    return {
        std::make_shared<xna::VertexBuffer>(xna::VertexBuffer{declaration, count, Blob(std::move(bytes))}),
        nullptr, primitive, 0, count};
}

Vertex on_sphere(float u, float v) {
    const float around = 2 * std::numbers::pi_v<float> * (u - 0.5f);
    const float down = std::numbers::pi_v<float> * v;
    const Vec3 outward{math::sin(down) * math::sin(around), math::cos(down),
                       math::sin(down) * math::cos(around)};
    return {outward,
            {u, v},
            outward,
            {math::cos(around), 0, -math::sin(around)},
            {math::cos(down) * math::sin(around), -math::sin(down), math::cos(down) * math::cos(around)}};
}

}  // namespace

DrawCall quad_call(float right, float up) {
    std::vector<Vertex> corners;
    for (const auto& [x, y] : {std::pair(-1.f, -1.f), {-1, 1}, {1, -1}, {1, 1}})
        corners.push_back(
            {{x + right, y + up, 0.5}, {(x + 1) / 2, (1 - y) / 2}, {0, 0, -1}, {1, 0, 0}, {0, -1, 0}});
    return call_of(corners, Primitive::triangle_strip);
}

DrawCall sphere_call() {
    constexpr int columns = 64;
    constexpr int rows = 32;
    std::vector<Vertex> vertices;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            // Clockwise from outside, which is XNA's front.
            for (const auto& [east, south] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}})
                vertices.push_back(on_sphere(static_cast<float>(column + east) / columns,
                                             static_cast<float>(row + south) / rows));
        }
    }
    return call_of(vertices, Primitive::triangle_list);
}

}  // namespace urtext::draw
