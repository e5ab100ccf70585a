// The engine's three ways to give a surface its tangents. The order of operations is part of each result.
#pragma once

#include "idtech4/arithmetic.hpp"
#include "urtext/idtech4/finished.hpp"

namespace urtext::idtech4 {

/// One surface. Each function sets all its tangents.
struct Mesh {
    std::span<Vertex> vertices;
    std::span<const std::uint32_t> indices;
    std::span<std::array<Vec3, 2>> tangents;
};

/// From a triangle's first corner to the other two, in space and on the texture.
class TriangleSteps {
public:
    TriangleSteps(std::span<const Vertex> vertices, const std::uint32_t* corners)
        : TriangleSteps(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]) {}
    TriangleSteps(const Vertex& a, const Vertex& b, const Vertex& c)
        : first_(b.position - a.position),
          second_(c.position - a.position),
          s_{b.st[0] - a.st[0], c.st[0] - a.st[0]},
          t_{b.st[1] - a.st[1], c.st[1] - a.st[1]} {}

    /// On the texture: negative where that is mirrored.
    float area() const { return s_[0] * t_[1] - t_[0] * s_[1]; }
    Vec3 normal() const { return cross(second_, first_); }
    Vec3 along_s() const { return first_ * t_[1] - second_ * t_[0]; }
    Vec3 along_t() const { return second_ * s_[0] - first_ * s_[1]; }

private:
    Vec3 first_, second_;
    Vec2 s_, t_;
};

void derive_planes(const Mesh& mesh, std::span<Plane> planes);
/// At right angles to the normals that it has.
void derive_tangents(const Mesh& mesh);
/// Vertices at one position share their normal.
void derive_normals_and_tangents(const Mesh& mesh, std::span<const std::array<std::uint32_t, 2>> duplicates);
void derive_unsmoothed(const Mesh& mesh, std::span<DominantTriangle> dominant);

}  // namespace urtext::idtech4
