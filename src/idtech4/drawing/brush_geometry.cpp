#include "idtech4/drawing/brush_geometry.hpp"

#include <map>

#include "idtech4/arithmetic.hpp"
#include "idtech4/geometry_builder.hpp"
#include "scene/curves.hpp"
#include "scene/solids.hpp"

namespace urtext::idtech4 {
namespace {

constexpr Rgba plain_white{255, 255, 255, 255};

struct Triangles {
    void add_indices(const std::vector<std::uint32_t>& own) {
        for (const std::uint32_t index : own)
            indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
    }

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

using ByMaterial = std::map<std::int32_t, Triangles>;

void add_brush_faces(std::span<const BrushSide> sides, ByMaterial& made) {
    std::vector<scene::HalfSpace> spaces;
    for (const BrushSide& side : sides)
        spaces.push_back({{side.plane[0], side.plane[1], side.plane[2]}, -side.plane[3]});
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const std::vector<Vec3> corners = scene::face_of(spaces, i);
        const auto [s, t] = texture_axes(spaces[i].normal);
        Triangles& triangles = made[sides[i].material];
        triangles.add_indices(scene::fan_indices(corners.size()));
        for (const Vec3& corner : corners) {
            const Vec3 flat{dot(corner, s), dot(corner, t), 1};
            triangles.vertices.push_back(
                {corner,
                 {dot(sides[i].texture_matrix[0], flat), dot(sides[i].texture_matrix[1], flat)},
                 spaces[i].normal,
                 plain_white});
        }
    }
}

/// Tessellates a patch, and returns the number of vertices made.
std::size_t add_curve(const Map& map, const Patch& patch, ByMaterial& made) {
    scene::Grid control(patch.width == 0 ? 0 : patch.height);
    for (std::int32_t i = 0; i < patch.points.count; ++i) {
        const PatchPoint& point = map.points[patch.points.first + i];
        control[i / patch.width].push_back({point.position, point.st});
    }
    const scene::Grid grid = scene::tessellate(std::move(control));
    Triangles& triangles = made[patch.material];
    triangles.add_indices(scene::grid_indices(grid));
    for (const std::vector<scene::CurvePoint>& row : grid) {
        for (const scene::CurvePoint& point : row)
            triangles.vertices.push_back({point.position, point.texture, point.normal, plain_white});
    }
    return grid.empty() ? 0 : grid.size() * grid[0].size();
}

}  // namespace

Geometry geometry_of(const Map& map, const Entity& entity, WorkBudget& budget) {
    ByMaterial made;
    for (const Primitive& primitive : entity.primitives) {
        const std::span<const BrushSide> sides = primitive.sides.of(map.sides);
        budget.spend(primitive.patch ? add_curve(map, *primitive.patch, made)
                                     : std::uint64_t{sides.size()} * sides.size(),
                     "vertices to show");
        add_brush_faces(sides, made);
    }
    GeometryBuilder builder;
    for (const auto& [material, triangles] : made)
        builder.surfaces.push_back({builder.materials.add(map.materials[material]),
                                    builder.vertices.append(triangles.vertices),
                                    builder.indices.append(triangles.indices)});
    return builder.finish();
}

}  // namespace urtext::idtech4
