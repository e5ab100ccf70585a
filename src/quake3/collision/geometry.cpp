#include "quake3/collision/geometry.hpp"

#include <limits>
#include <numeric>

#include "core/limits.hpp"
#include "quake3/map/lumps.hpp"

namespace urtext::quake3::collision {
namespace {

constexpr std::int32_t no_patch = -1;

Brush make_brush(const Bsp& bsp, const Bsp::Brush& brush, const Array<Side>& sides) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Brush made{{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}},
               bsp.shaders[brush.shader].contents,
               brush.sides.count > 0 ? brush.sides : Range{}};
    // A brush without sides stops nothing, but the engine still reads bounds for it, within which it has
    // contents.
    if (brush.sides.first < 0 || brush.sides.first > std::ssize(sides) - 6) return made;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        made.bounds.mins[axis] = -sides[brush.sides.first + 2 * axis].plane.dist;
        made.bounds.maxs[axis] = sides[brush.sides.first + 2 * axis + 1].plane.dist;
    }
    return made;
}

// All grids come before any facet, so that a map over the limits is refused before the slow part.
std::vector<std::pair<std::size_t, PatchGrid>> flatten_patches(const Bsp& bsp) {
    std::vector<std::pair<std::size_t, PatchGrid>> grids;
    std::uint64_t all_cells = 0;
    std::uint64_t work = 0;
    std::vector<Vec3> points;
    for (std::size_t index = 0; index < bsp.surfaces.size(); ++index) {
        const Bsp::Surface& surface = bsp.surfaces[index];
        if (surface.type != Bsp::SurfaceType::patch) continue;
        points.clear();
        for (const Bsp::Vertex& vertex : surface.vertices.of(bsp.vertices)) points.push_back(vertex.position);
        std::optional<PatchGrid> grid = flatten_patch(points, surface.patch_width);
        if (!grid) {
            fail(ErrorCode::malformed, Code::map_too_large, place_of(bsp, Lump::surfaces, index),
                 "surface {}: the patch's collision grid grows past MAX_GRID_SIZE, {} points on a side",
                 index, longest_grid_side);
        }
        const auto cells = static_cast<std::uint64_t>(grid->cells_across()) * grid->cells_down();
        all_cells += grid->columns.size() + grid->columns[0].size() + cells;
        work += cells * cells;
        if (all_cells > limits::patch_cells || work > limits::patch_work) {
            fail(ErrorCode::limit, place_of(bsp, Lump::surfaces, index),
                 "surface {}: the map's patches are too dense: the limits are {} grid points, and {} for the "
                 "sum of "
                 "each patch's cells squared",
                 index, limits::patch_cells, limits::patch_work);
        }
        grids.emplace_back(index, std::move(*grid));
    }
    return grids;
}

void warn_of_engine_limits(const Bsp& bsp, const Patch& patch, Warnings& warnings) {
    const auto warn = [&](std::size_t count, std::string_view what, std::string_view who,
                          std::string_view limit) {
        warnings.push_back({place_of(bsp, Lump::surfaces, patch.surface),
                            fmt::format("surface {}: the patch has {} {}; {} would refuse this map with {}",
                                        patch.surface, count, what, who, limit),
                            Code::patch_too_large});
    };
    const std::size_t planes = patch.shape.planes.size();
    if (patch.shape.facets.size() > 1024)
        warn(patch.shape.facets.size(), "facets", "ioquake3", "MAX_FACETS (1024)");
    if (planes > 4096) {
        warn(planes, "planes", "ioquake3", "MAX_PATCH_PLANES (4096)");
    } else if (planes > 2048) {
        warn(planes, "planes", "ioquake3 before 2025, such as Debian 12's,", "MAX_PATCH_PLANES (2048)");
    }
}

std::vector<std::int32_t> indices_of(Range range) {
    std::vector<std::int32_t> indices(range.count);
    std::iota(indices.begin(), indices.end(), range.first);
    return indices;
}

}  // namespace

Geometry build_geometry(const Bsp& bsp, Warnings& warnings) {
    Geometry geometry;
    geometry.sides = transformed(bsp.brush_sides, [&](const Bsp::BrushSide& side) {
        return Side{bsp.planes[side.plane], bsp.shaders[side.shader].surface_flags};
    });
    geometry.brushes = transformed(
        bsp.brushes, [&](const Bsp::Brush& brush) { return make_brush(bsp, brush, geometry.sides); });
    geometry.nodes = transformed(
        bsp.nodes, [&](const Bsp::Node& node) { return Node{bsp.planes[node.plane], node.children}; });

    std::vector<std::int32_t> patch_of(bsp.surfaces.size(), no_patch);
    for (const auto& [surface, grid] : flatten_patches(bsp)) {
        patch_of[surface] = static_cast<std::int32_t>(geometry.patches.size());
        const Bsp::Shader& shader = bsp.shaders[bsp.surfaces[surface].shader];
        geometry.patches.push_back(
            {build_facets(grid), shader.contents, shader.surface_flags, static_cast<std::int32_t>(surface)});
        warn_of_engine_limits(bsp, geometry.patches.back(), warnings);
    }

    std::vector<Leaf> leafs;
    leafs.reserve(bsp.leafs.size() + bsp.models.size());
    std::vector<std::int32_t> items;
    const auto add_leaf = [&](Leaf leaf, std::span<const std::int32_t> brushes,
                              std::span<const std::int32_t> surfaces) {
        const auto end = [&] { return static_cast<std::int32_t>(items.size()); };
        leaf.brushes = {end(), static_cast<std::int32_t>(brushes.size())};
        items.insert(items.end(), brushes.begin(), brushes.end());
        leaf.patches.first = end();
        for (const std::int32_t surface : surfaces) {
            if (patch_of[surface] != no_patch) items.push_back(patch_of[surface]);
        }
        leaf.patches.count = end() - leaf.patches.first;
        leafs.push_back(leaf);
    };
    for (const Bsp::Leaf& leaf : bsp.leafs) {
        add_leaf({leaf.cluster, leaf.area}, leaf.leaf_brushes.of(bsp.leaf_brushes),
                 leaf.leaf_surfaces.of(bsp.leaf_surfaces));
    }
    std::vector<Model> models{{widened(bsp.models[0].bounds, 1), 0}};
    for (const Bsp::Model& model : std::span(bsp.models).subspan(1)) {
        models.push_back({widened(model.bounds, 1), leaf_of(static_cast<std::int32_t>(leafs.size()))});
        add_leaf({}, indices_of(model.brushes), indices_of(model.surfaces));
    }
    geometry.leafs = std::move(leafs);
    geometry.leaf_items = std::move(items);
    geometry.models = std::move(models);
    return geometry;
}

}  // namespace urtext::quake3::collision
