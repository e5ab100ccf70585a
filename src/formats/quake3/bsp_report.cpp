#include "formats/quake3/bsp_report.hpp"

namespace urtext::formats {
namespace {

using quake3::Bsp;

std::array<std::int32_t, 2> first_and_count(Range range) {
    return {range.first, range.count};
}

void report_planes(const Bsp& bsp, Report& report) {
    report_each(report, "PLANE", bsp.planes, [&](const quake3::Plane& plane) {
        report.number("normal", plane.normal)
            .number("dist", plane.dist)
            .number("type", plane.type)
            .number("signbits", plane.signbits);
    });
}

void report_tree(const Bsp& bsp, Report& report) {
    report_planes(bsp, report);
    report_each(report, "NODE", bsp.nodes, [&](const Bsp::Node& node) {
        report.number("plane", node.plane)
            .number("children", node.children)
            .number("mins", node.mins)
            .number("maxs", node.maxs);
    });
    report_each(report, "LEAF", bsp.leafs, [&](const Bsp::Leaf& leaf) {
        report.number("cluster", leaf.cluster)
            .number("area", leaf.area)
            .number("mins", leaf.mins)
            .number("maxs", leaf.maxs);
        report.number("surfaces", leaf.leaf_surfaces.of(bsp.leaf_surfaces))
            .number("brushes", leaf.leaf_brushes.of(bsp.leaf_brushes));
    });
    report_each(report, "SUBMODEL", bsp.models, [&](const Bsp::Model& model) {
        report.number("mins", model.bounds.mins).number("maxs", model.bounds.maxs);
        report.number("surfaces", first_and_count(model.surfaces))
            .number("brushes", first_and_count(model.brushes));
    });
    report_each(report, "BRUSH", bsp.brushes, [&](const Bsp::Brush& brush) {
        report.number("sides", first_and_count(brush.sides)).number("shader", brush.shader);
    });
    report_each(report, "SIDE", bsp.brush_sides, [&](const Bsp::BrushSide& side) {
        report.number("plane", side.plane).number("shader", side.shader);
    });
}

void report_drawn(const Bsp& bsp, Report& report) {
    report_each(report, "VERTEX", bsp.vertices, [&](const Bsp::Vertex& vertex) {
        report.number("xyz", vertex.position)
            .number("st", vertex.texture)
            .number("lightmap", vertex.lightmap);
        report.number("normal", vertex.normal).number("color", vertex.rgba);
    });
    report_each(report, "FOG", bsp.fogs, [&](const Bsp::Fog& fog) {
        report.text("shader", fog.shader.text()).number("brush", fog.brush).number("side", fog.visible_side);
    });
    report_each(report, "SURFACE", bsp.surfaces, [&](const Bsp::Surface& surface) {
        report.number("shader", surface.shader)
            .number("fog", surface.fog)
            .number("type", static_cast<std::int32_t>(surface.type));
        report.number("vertices", first_and_count(surface.vertices))
            .number("indexes", first_and_count(surface.indices));
        report.number("lightmap", surface.lightmap)
            .number("patch", std::array{surface.patch_width, surface.patch_height});
    });
    for (std::size_t first = 0; first < bsp.indices.size(); first += 3)
        report.record("INDEXES")
            .number("first", first)
            .number(
                "values",
                std::span(bsp.indices).subspan(first, std::min<std::size_t>(3, bsp.indices.size() - first)));
}

}  // namespace

void report_native_bsp(const Bsp& bsp, Report& report) {
    constexpr std::int64_t plane_bytes = 20;
    const auto allocation = [&](std::string_view name, std::int64_t count, std::int64_t spare,
                                std::int64_t bytes_each) {
        report.record("ALLOCATION")
            .word("name", name)
            .number("count", count)
            .number("stride", bytes_each)
            .number("bytes", (count + spare) * bytes_each);
    };
    allocation("planes", std::ssize(bsp.planes), 12, plane_bytes);
    allocation("nodes", std::ssize(bsp.nodes), 0, 16);
    allocation("leafs", std::ssize(bsp.leafs), 2, 24);
    allocation("areas", bsp.area_count, 0, 8);
    allocation("areaPortals", std::int64_t{bsp.area_count} * bsp.area_count, 0, 4);
    report_planes(bsp, report);
    report_each(report, "NODE", bsp.nodes, [&](const Bsp::Node& node) {
        report.number("planeOffset", plane_bytes * node.plane).number("children", node.children);
    });
    report_each(report, "LEAF", bsp.leafs, [&](const Bsp::Leaf& leaf) {
        report.number("cluster", leaf.cluster)
            .number("area", leaf.area)
            .number("firstLeafBrush", leaf.leaf_brushes.first)
            .number("numLeafBrushes", leaf.leaf_brushes.count);
        report.number("firstLeafSurface", leaf.leaf_surfaces.first)
            .number("numLeafSurfaces", leaf.leaf_surfaces.count);
    });
}

void report_bsp(const Bsp& bsp, std::span<const quake3::Entity> entities, Report& report) {
    report_each(report, "ENTITY", entities, [&](const quake3::Entity& entity) {
        for (const auto& [key, value] : entity.pairs)
            report.record("KEY").text("name", key).text("value", value);
    });
    report_each(report, "SHADER", bsp.shaders, [&](const Bsp::Shader& shader) {
        report.text("name", shader.name.text())
            .number("surfaceFlags", shader.surface_flags)
            .number("contents", shader.contents);
    });
    report_tree(bsp, report);
    report_drawn(bsp, report);
}

}  // namespace urtext::formats
