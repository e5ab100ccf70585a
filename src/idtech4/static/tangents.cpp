#include "idtech4/static/tangents.hpp"

#include <vector>

namespace urtext::idtech4 {
namespace {

/// The engine's quicker 1 / sqrt(x), which is good to about 0.2%.
float rough_inverse_sqrt(float x) {
    const auto guess = std::bit_cast<float>(0x5f3759df - (std::bit_cast<std::uint32_t>(x) >> 1));
    return guess * (1.5f - guess * guess * (x * 0.5f));
}

Vec3 roughly_normalised(const Vec3& vector) {
    return vector * rough_inverse_sqrt(squared(vector));
}

Vec3 square_to(const Vec3& normal, const Vec3& tangent) {
    return tangent - normal * dot(tangent, normal);
}

}  // namespace

void derive_planes(const Mesh& mesh, std::span<Plane> planes) {
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const Vec3 normal = roughly_normalised(TriangleSteps(mesh.vertices, &mesh.indices[3 * i]).normal());
        planes[i] = {normal[0], normal[1], normal[2],
                     -dot(normal, mesh.vertices[mesh.indices[3 * i]].position)};
    }
}

void derive_tangents(const Mesh& mesh) {
    std::ranges::fill(mesh.tangents, std::array<Vec3, 2>{});
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const TriangleSteps steps(mesh.vertices, &mesh.indices[i]);
        if (std::abs(steps.area()) < 1e-20f) continue;
        const float sign = steps.area() < 0 ? -1 : 1;
        const Vec3 along_s = normalised(steps.along_s() * sign);
        const Vec3 along_t = normalised(steps.along_t() * sign);
        for (const std::uint32_t vertex : mesh.indices.subspan(i, 3))
            mesh.tangents[vertex] = {mesh.tangents[vertex][0] + along_s, mesh.tangents[vertex][1] + along_t};
    }
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        for (Vec3& tangent : mesh.tangents[i])
            tangent = normalised(square_to(mesh.vertices[i].normal, tangent));
    }
}

void derive_normals_and_tangents(const Mesh& mesh, std::span<const std::array<std::uint32_t, 2>> duplicates) {
    std::ranges::fill(mesh.tangents, std::array<Vec3, 2>{});
    // A vertex's first triangle is assigned, as if added to -0.
    constexpr Vec3 nothing{-0.0f, -0.0f, -0.0f};
    for (const std::uint32_t vertex : mesh.indices) {
        mesh.vertices[vertex].normal = nothing;
        mesh.tangents[vertex] = {nothing, nothing};
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const TriangleSteps steps(mesh.vertices, &mesh.indices[i]);
        const float sign = std::signbit(steps.area()) ? -1 : 1;
        const Vec3 normal = roughly_normalised(steps.normal());
        const Vec3 along_s = roughly_normalised(steps.along_s()) * sign;
        const Vec3 along_t = roughly_normalised(steps.along_t()) * sign;
        for (const std::uint32_t vertex : mesh.indices.subspan(i, 3)) {
            mesh.vertices[vertex].normal = mesh.vertices[vertex].normal + normal;
            mesh.tangents[vertex] = {mesh.tangents[vertex][0] + along_s, mesh.tangents[vertex][1] + along_t};
        }
    }
    for (const auto& [copy, first] : duplicates)
        mesh.vertices[copy].normal = mesh.vertices[copy].normal + mesh.vertices[first].normal;
    for (const auto& [copy, first] : duplicates) mesh.vertices[first].normal = mesh.vertices[copy].normal;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3& normal = mesh.vertices[i].normal = roughly_normalised(mesh.vertices[i].normal);
        for (Vec3& tangent : mesh.tangents[i]) tangent = roughly_normalised(square_to(normal, tangent));
    }
}

void derive_unsmoothed(const Mesh& mesh, std::span<DominantTriangle> dominant) {
    constexpr float shortest = 0.001f;
    std::ranges::fill(dominant, DominantTriangle());
    std::vector<float> largest(dominant.size());
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const TriangleSteps steps(mesh.vertices, &mesh.indices[i]);
        const float size = magnitude(steps.normal());
        const float sign = steps.area() > 0 ? 1 : -1;
        const Vec3 scales{sign / std::max(magnitude(steps.along_s()), shortest), sign,
                          1 / std::max(size, shortest)};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = mesh.indices[i + corner];
            if (size < largest[vertex]) continue;
            largest[vertex] = size;
            dominant[vertex] = {{mesh.indices[i + (corner + 1) % 3], mesh.indices[i + (corner + 2) % 3]},
                                scales};
        }
    }
    for (std::size_t i = 0; i < dominant.size(); ++i) {
        const auto& [others, scales] = dominant[i];
        const TriangleSteps steps(mesh.vertices[i], mesh.vertices[others[0]], mesh.vertices[others[1]]);
        const Vec3& normal = mesh.vertices[i].normal = steps.normal() * scales[2];
        const Vec3 along_s = steps.along_s() * scales[0];
        mesh.tangents[i] = {along_s, cross(along_s, normal) * scales[1]};
    }
}

}  // namespace urtext::idtech4
