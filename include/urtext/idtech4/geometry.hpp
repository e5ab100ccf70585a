// What id Tech 4 draws. Lengths are in game units, with z up. Copies share the arrays, which any thread may
// read. Whatever gives one has checked its indices.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "urtext/core/array.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::idtech4 {

/// An orientation, as the engine's matrices hold it: row i is where axis i points.
using Axis = std::array<Vec3, 3>;

constexpr Axis identity_axis{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// For pitch, yaw and roll in degrees.
Axis axis_of_angles(const Vec3& angles);

struct Vertex {
    Vec3 position{};
    Vec2 st{};  ///< t runs downwards.
    Vec3 normal{};
    std::array<std::uint8_t, 4> color{};
};

struct Surface {
    std::int32_t material = 0;
    Range vertices;
    /// Three to a triangle, clockwise from the front, counted from the surface's first vertex.
    Range indices;
};

struct SilhouetteEdge {
    std::array<std::int32_t, 2> triangles{};
    std::array<std::int32_t, 2> vertices{};
};

/// Triangles as a file has them. finished.hpp has what the engine adds.
struct Geometry {
    Names materials;
    Array<Surface> surfaces;
    Array<Vertex> vertices;
    Array<std::uint32_t> indices;
};

/// Empty if there are no vertices.
std::optional<Bounds> bounds_of(const Geometry& geometry);

}  // namespace urtext::idtech4
