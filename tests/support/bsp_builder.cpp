#include "support/bsp_builder.hpp"

#include "support/binary.hpp"

namespace urtext::testing {
namespace {

std::int32_t count_of(const auto& items) {
    return static_cast<std::int32_t>(items.size());
}

template <class Record>
std::string lump_of(const std::vector<Record>& records) {
    std::string lump;
    for (const Record& record : records) append(lump, record);
    return lump;
}

}  // namespace

BspBuilder::BspBuilder() {
    bsp.entity_text = "{\n\"classname\" \"worldspawn\"\n}\n";
    add_shader(0, 0);
    bsp.planes = {{{1, 0, 0}, 0}};
    bsp.nodes = {{0, {-1, -2}}};
    bsp.leafs = {{0, 0}, {1, 1}};
    bsp.models = {{{{-512, -512, -512}, {512, 512, 512}}}};
}

std::int32_t BspBuilder::add_shader(std::int32_t contents, std::int32_t surface_flags) {
    bsp.shaders.push_back({{{'w', 'a', 'l', 'l'}}, surface_flags, contents});
    return count_of(bsp.shaders) - 1;
}

void BspBuilder::add_box(const Bounds& box, std::int32_t contents, std::int32_t surface_flags) {
    const std::int32_t shader = add_shader(contents, surface_flags);
    bsp.leaf_brushes.push_back(count_of(bsp.brushes));
    for (Bsp::Leaf& leaf : bsp.leafs) leaf.leaf_brushes = {0, count_of(bsp.leaf_brushes)};
    bsp.brushes.push_back({{count_of(bsp.brush_sides), 6}, shader});
    for (std::size_t side = 0; side < 6; ++side) {
        quake3::Plane plane{{}, side % 2 == 0 ? -box.mins[side / 2] : box.maxs[side / 2]};
        plane.normal[side / 2] = side % 2 == 0 ? -1 : 1;
        bsp.brush_sides.push_back({count_of(bsp.planes), shader});
        bsp.planes.push_back(plane);
    }
}

void BspBuilder::add_surface(const Bsp::Surface& surface) {
    bsp.leaf_surfaces.push_back(count_of(bsp.surfaces));
    for (Bsp::Leaf& leaf : bsp.leafs) leaf.leaf_surfaces = {0, count_of(bsp.leaf_surfaces)};
    bsp.surfaces.push_back(surface);
}

void BspBuilder::add_patch(std::int32_t width, const std::vector<Vec3>& control_points,
                           std::int32_t surface_flags) {
    add_surface({.shader = add_shader(quake3::contents::solid, surface_flags),
                 .fog = -1,
                 .type = Bsp::SurfaceType::patch,
                 .vertices = {count_of(bsp.vertices), count_of(control_points)},
                 .patch_width = width,
                 .patch_height = count_of(control_points) / width});
    for (const Vec3& point : control_points) bsp.vertices.push_back({point});
}

void BspBuilder::add_triangle(std::string_view material) {
    if (!material.empty()) material.copy(bsp.shaders.emplace_back().name.bytes.data(), 64);
    add_surface({.shader = material.empty() ? 0 : count_of(bsp.shaders) - 1,
                 .fog = -1,
                 .type = Bsp::SurfaceType::planar,
                 .vertices = {count_of(bsp.vertices), 3},
                 .indices = {count_of(bsp.indices), 3}});
    bsp.vertices.insert(bsp.vertices.end(), {{{0, 0, 0}}, {{0, 64, 0}}, {{64, 0, 0}}});
    bsp.indices.insert(bsp.indices.end(), {0, 1, 2});
}

std::string BspBuilder::file() const {
    std::string planes;
    for (const quake3::Plane& plane : bsp.planes) append(planes, plane.normal, plane.dist);
    std::string visibility;
    if (!bsp.visibility.rows.empty()) append(visibility, bsp.cluster_count, bsp.visibility.row_bytes);
    const std::vector<std::string> lumps{bsp.entity_text + '\0',
                                         lump_of(bsp.shaders),
                                         planes,
                                         lump_of(bsp.nodes),
                                         lump_of(bsp.leafs),
                                         lump_of(bsp.leaf_surfaces),
                                         lump_of(bsp.leaf_brushes),
                                         lump_of(bsp.models),
                                         lump_of(bsp.brushes),
                                         lump_of(bsp.brush_sides),
                                         lump_of(bsp.vertices),
                                         lump_of(bsp.indices),
                                         lump_of(bsp.fogs),
                                         lump_of(bsp.surfaces),
                                         lump_of(bsp.lightmaps),
                                         lump_of(bsp.light_grid),
                                         visibility + lump_of(bsp.visibility.rows)};

    std::string header = "IBSP";
    std::string body;
    append(header, std::int32_t{46});
    for (const std::string& lump : lumps) {
        append(header, 144 + count_of(body), count_of(lump));
        body += lump;
    }
    return header + body;
}

BspBuilder sample_map() {
    BspBuilder map;
    map.add_box({{-512, -512, -64}, {512, 512, 0}});
    map.add_patch(3, height_field(3, 3, 64, [](int column, int) { return column == 1 ? 200 : 100; }));
    map.add_triangle();
    map.bsp.fogs = {{{}, 0, 5}};
    map.bsp.cluster_count = 2;
    map.bsp.visibility = {1, {0b01, 0b11}};
    return map;
}

}  // namespace urtext::testing
