#include "scene/solids.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::scene {
namespace {

using Point = glm::dvec3;

constexpr double farthest = 1 << 20;
constexpr double on_plane = 0.01;

Point point_of(const Vec3& v) {
    return {v[0], v[1], v[2]};
}

std::vector<Point> kept_inside(const std::vector<Point>& polygon, const HalfSpace& side) {
    const auto height = [&](const Point& point) {
        return dot(point, point_of(side.normal)) - static_cast<double>(side.distance);
    };
    std::vector<Point> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point& from = polygon[i];
        const Point& to = polygon[(i + 1) % polygon.size()];
        const double start = height(from);
        const double end = height(to);
        if (start <= on_plane) kept.push_back(from);
        if (std::min(start, end) < -on_plane && std::max(start, end) > on_plane)
            kept.push_back(from + (to - from) * (start / (start - end)));
    }
    return kept;
}

}  // namespace

std::vector<Vec3> face_of(std::span<const HalfSpace> sides, std::size_t index) {
    if (sides.size() > limits::solid_sides)
        fail(ErrorCode::limit, {}, "a brush has {} sides, and the limit for making its faces is {}",
             sides.size(), limits::solid_sides);
    const Point normal = point_of(sides[index].normal);
    const Point centre = normal * (static_cast<double>(sides[index].distance) / dot(normal, normal));
    const Point right =
        normalize(cross(std::abs(normal.z) > 0.7 ? Point(1, 0, 0) : Point(0, 0, 1), normal)) * (4 * farthest);
    const Point up = cross(normalize(normal), right);
    std::vector<Point> polygon{centre - right + up, centre + right + up, centre + right - up,
                               centre - right - up};
    for (std::size_t i = 0; i < sides.size() && polygon.size() >= 3; ++i) {
        if (i < index && sides[i].normal == sides[index].normal && sides[i].distance == sides[index].distance)
            return {};
        if (i != index) polygon = kept_inside(polygon, sides[i]);
    }
    std::vector<Vec3> corners;
    for (const Point& point : polygon) {
        if (!(length(point) < farthest) || polygon.size() < 3) return {};
        corners.push_back(
            {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
    }
    return corners;
}

std::vector<std::uint32_t> fan_indices(std::size_t corners) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 2; i < corners; ++i) indices.insert(indices.end(), {0, i - 1, i});
    return indices;
}

std::int32_t CollisionMeshBuilder::material_of(const std::string& kind) {
    const auto found = std::ranges::find(scene_.materials, kind, &Material::name);
    if (found != scene_.materials.end()) return static_cast<std::int32_t>(found - scene_.materials.begin());
    static const std::map<std::string, Vec4> colors{
        {"solid", {0.6f, 0.6f, 0.6f, 1}},      {"patch", {0.3f, 0.7f, 0.3f, 1}},
        {"playerclip", {1, 0.1f, 0.1f, 0.3f}}, {"water", {0.1f, 0.3f, 1, 0.3f}},
        {"lava", {1, 0.3f, 0, 0.3f}},          {"slime", {0.3f, 1, 0, 0.3f}},
        {"trigger", {1, 0.8f, 0, 0.3f}}};
    const Vec4 color = colors.contains(kind) ? colors.at(kind) : Vec4{0.7f, 0.2f, 1, 0.2f};
    return append(
        scene_.materials,
        Material{.name = kind, .color = color, .alpha = color[3] < 1 ? AlphaMode::blend : AlphaMode::opaque});
}

void CollisionMeshBuilder::add(std::int32_t mesh, const std::string& kind, std::span<const Vec3> corners,
                               const Vec3& normal) {
    budget_.spend(corners.size(), "vertices to show");
    if (corners.size() < 3) return;
    Primitive& primitive = primitive_for(scene_.meshes[mesh], material_of(kind));
    add_clockwise(primitive, fan_indices(corners.size()));
    for (const Vec3& corner : corners) primitive.positions.push_back(point_from_z_up(corner));
    primitive.normals.resize(primitive.positions.size(), direction_from_z_up(normal));
}

void CollisionMeshBuilder::add_solid(std::int32_t mesh, const std::string& kind,
                                     std::span<const HalfSpace> sides) {
    budget_.spend(std::uint64_t{sides.size()} * sides.size() / 16, "vertices to show");
    for (std::size_t i = 0; i < sides.size(); ++i) add(mesh, kind, face_of(sides, i), sides[i].normal);
}

}  // namespace urtext::scene
