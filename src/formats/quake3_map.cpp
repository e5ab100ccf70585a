#include "core/failure.hpp"
#include "formats/reports.hpp"
#include "formats/scenes.hpp"
#include "quake3/map/lumps.hpp"
#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::formats {
namespace {

using namespace quake3;

void add_entities(const Bsp& bsp, Summary& summary) {
    const Result<std::vector<Entity>> entities = parse_entities(bsp.entity_text, bsp.name);
    if (!entities) {
        summary.warnings.push_back(
            as_warning(entities.error(), Code::none, {}, "; no game can start on this map"));
        return;
    }
    summary.fields.push_back({"entities", entities->size()});
    if (const auto title = entities->empty() ? std::nullopt : entities->front().find("message")) {
        summary.fields.push_back({"title", *title});
    }
}

Summary summarise_map(const Target& target) {
    const Bsp bsp = unwrap(parse_bsp(target.content.bytes(), target.name));
    const CollisionMap map = unwrap(CollisionMap::create(bsp, {.plain = true}));
    const CollisionMap::PatchCounts patches = map.patch_counts();
    Summary summary{{{"entity_bytes", extent_of(bsp, Lump::entities).count},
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
                     {"checksum", map_checksum(target.content.bytes())},
                     {"mins", to_list(bsp.models[0].bounds.mins)},
                     {"maxs", to_list(bsp.models[0].bounds.maxs)}},
                    map.warnings()};
    add_entities(bsp, summary);
    return summary;
}

}  // namespace

const Format quake3_map{"quake3-map",
                        ".bsp",
                        [](std::string_view content) { return content.starts_with("IBSP"); },
                        summarise_map,
                        report_quake3_map,
                        nullptr,
                        level_scene};

}  // namespace urtext::formats
