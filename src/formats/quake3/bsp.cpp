#include "core/typed_text.hpp"
#include "formats/engine_arrays.hpp"
#include "formats/quake3/map_check.hpp"
#include "quake3/map/lumps.hpp"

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

// As the collision code of a 64-bit engine has them. It allocates room for the entity box too.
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

class BspFile : public LevelDocument {
public:
    using LevelDocument::LevelDocument;

    AnyCollision collision(const CollisionRequest& request) override {
        auto map = unwrap(quake3::CollisionMap::load(target.content.bytes(), target.name, {request.plain}));
        warnings = map.warnings();
        return map;
    }

    Record summary() override {
        using quake3::Lump;
        const Bsp& bsp = parsed();
        const quake3::CollisionMap::PatchCounts patches = build_collision().patch_counts();
        Record fields{{"entity_bytes", extent_of(bsp, Lump::entities).count},
                      {"shaders", bsp.shaders.size()},
                      {"planes", bsp.planes.size()},
                      {"nodes", bsp.nodes.size()},
                      {"leafs", bsp.leafs.size()},
                      {"leafsurfaces", bsp.leaf_surfaces.size()},
                      {"leafbrushes", bsp.leaf_brushes.size()},
                      {"models", bsp.models.size()},
                      {"brushes", bsp.brushes.size()},
                      {"brushsides", bsp.brush_sides.size()},
                      {"drawverts", bsp.vertices.size()},
                      {"drawindexes", bsp.indices.size()},
                      {"fogs", bsp.fogs.size()},
                      {"surfaces", bsp.surfaces.size()},
                      {"lightmaps", bsp.lightmaps.size()},
                      {"lightgrid", bsp.light_grid.size()},
                      {"visibility_bytes", extent_of(bsp, Lump::visibility).count},
                      {"clusters", bsp.cluster_count},
                      {"areas", bsp.area_count},
                      {"patches", patches.patches},
                      {"patch_facets", patches.facets},
                      {"patch_planes", patches.planes},
                      {"checksum", quake3::map_checksum(target.content.bytes())},
                      {"mins", to_list(bsp.models[0].bounds.mins)},
                      {"maxs", to_list(bsp.models[0].bounds.maxs)}};
        if (const auto dialect = quake3::dialect_by_map_version(bsp.version);
            dialect != quake3::Dialect::ioquake3)
            fields.push_back({"dialect", quake3::rules_of(*dialect).name});
        const std::optional<std::vector<quake3::Entity>> entities = read_entities();
        if (entities) fields.push_back({"entities", entities->size()});
        if (const auto title =
                entities && !entities->empty() ? entities->front().find("message") : std::nullopt)
            fields.push_back({"title", *title});
        return fields;
    }

    bool has_native_report() const override { return true; }

    void report(const ReportOptions& options, Report& report) override {
        const Bsp& bsp = parsed();
        warnings = bsp.warnings;
        report.record("MAP")
            .number("checksum", quake3::map_checksum(target.content.bytes()))
            .number("clusters", bsp.cluster_count)
            .number("areas", bsp.area_count);
        if (options.native) return report_native_bsp(bsp, report);
        report_bsp(bsp, read_entities().value_or(std::vector<quake3::Entity>()), report);
    }

    Arrays arrays() override {
        warnings = parsed().warnings;
        return map_arrays(parsed(), read_entities().value_or(std::vector<quake3::Entity>()));
    }

    std::optional<std::vector<Dependency>> dependencies() override {
        return MapCheck(placed(), parsed()).dependencies(warnings);
    }

    bool check(Extent extent) override {
        const MapCheck map(placed(), parsed());
        warnings = map.faults();
        for (const auto& [need, code] : map.missing()) add_unfound(need, code);
        // In a whole game each image and model is checked by itself.
        if (extent != Extent::whole_game) std::ranges::move(map.file_faults(), std::back_inserter(warnings));
        return true;
    }

private:
    const Bsp& parsed() {
        if (!bsp_) bsp_ = unwrap(quake3::parse_bsp(target.content.bytes(), target.name));
        return *bsp_;
    }

    quake3::CollisionMap build_collision() {
        quake3::CollisionMap map = unwrap(quake3::CollisionMap::create(parsed(), {.plain = true}));
        std::ranges::copy(map.warnings(), std::back_inserter(warnings));
        return map;
    }

    std::optional<std::vector<quake3::Entity>> read_entities() {
        Result<std::vector<quake3::Entity>> entities =
            quake3::parse_entities(parsed().entity_text, target.name);
        if (entities) return std::move(*entities);
        warnings.push_back(as_warning(entities.error(), Code::none, {}, "; no game can start on this map"));
        return std::nullopt;
    }

    void add_unfound(const Dependency& need, Code code) {
        if (code != Code::wrong_case && code != Code::name_too_long) return add_missing(need, code);
        const std::string reason =
            code == Code::wrong_case ? "is found on Windows only: a loose file or folder has another case"
                                     : fmt::format("is never found, since the engine cuts names to {} bytes",
                                                   quake3::longest_path);
        warnings.push_back({Place{target.name},
                            fmt::format("the {} {} {}", need.kind, quote(need.name), reason), code,
                            need.name});
    }

    std::optional<quake3::Bsp> bsp_;
};

}  // namespace

extern const Format quake3_map{"quake3-map",
                               ".bsp",
                               "quake3",
                               Category::level,
                               [](std::string_view content) { return content.starts_with("IBSP"); },
                               open_as<BspFile>,
                               1};

}  // namespace urtext::formats
