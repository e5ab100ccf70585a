#include "urtext/quake3/level.hpp"

#include "level/validation.hpp"
#include "level/waiting.hpp"
#include "quake3/collision/data.hpp"
#include "quake3/level/images.hpp"
#include "quake3/level/props.hpp"
#include "quake3/map/lumps.hpp"

namespace urtext::quake3 {
namespace {

Bsp read_map(level::Job& job, bool is_dedicated) {
    const Blob content = unwrap(job.read());
    // Anything else may be mapped from a file, which could change after it has been checked.
    const bool is_inflated = job.file().member != nullptr && job.file().member->method != 0;
    Bsp bsp = read_bsp(content.bytes(), location(job.file()),
                       is_inflated && !is_dedicated ? std::make_shared<const Blob>(content) : nullptr);
    bsp.name.clear();  // A record holds no path.
    return bsp;
}

Bsp without_lighting(Bsp bsp) {
    bsp.lightmaps = {};
    bsp.light_grid = {};
    return bsp;
}

bool needs_no_repair(Bsp& bsp) {
    try {
        return !check_references(bsp);
    } catch (const Failure&) {
        return false;
    }
}

bool is_valid_map(const Bsp& bsp) {
    Bsp checked = bsp;
    return !bsp.nodes.empty() && !bsp.models.empty() &&
           level::every(bsp.planes,
                        [](const Plane& plane) { return plane.type <= 3 && plane.signbits < 8; }) &&
           collision::is_valid(bsp.visibility, bsp.cluster_count, bsp.area_count) &&
           needs_no_repair(checked) && checked.area_count == bsp.area_count &&
           checked.cluster_count == bsp.cluster_count;
}

level::Owner<Bsp> map_owner(bool is_dedicated) {
    return {
        .kind = level::AssetKind{"world", level::Priority::critical},
        .parse = [=](level::Job& job) { return guarded({}, [&] { return read_map(job, is_dedicated); }); },
        .check = is_valid_map,
        .part = is_dedicated ? without_lighting : nullptr};
}

level::Owner<collision::Data> collision_owner(std::shared_ptr<const Bsp> map) {
    const auto build = [map = std::move(map)](level::Job& job) {
        Bsp bsp = *map;
        bsp.name = location(job.file());
        return guarded({}, [&] { return collision::Data::of(bsp, {}); });
    };
    return {.kind = level::AssetKind{"collision", level::Priority::critical},
            .parse = build,
            .check = [](const collision::Data& data) { return is_valid(data); }};
}

void finish_for_drawing(Level& level, level::Generation& generation, MaterialLoader& materials,
                        const std::vector<Item>* given_items, Warnings& warnings) {
    const std::vector<Item> items = given_items != nullptr ? *given_items : item_list_of(generation);
    ModelLoader models(generation, materials, warnings);
    level.knows_items = !items.empty();
    level.props = place_props(level, items, models);
    models.request_materials();
    materials.finish(level.images, level.image_files);
    level.models = std::move(models).finish();

    const std::vector<bool> shown = shown_shaders(level.bsp);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const std::string_view name = level.bsp.shaders[i].name.text();
        level.materials.push_back(shown[i] ? materials.material(name) : Material{std::string(name)});
    }
    for (const Bsp::Fog& fog : level.bsp.fogs)
        level.fog_materials.push_back(materials.material(fog.shader.text()));
}

}  // namespace

Result<Level> load_level(level::Generation& generation, const MaterialIndex* index,
                         std::optional<Dialect> dialect, const std::vector<Item>* items) {
    const std::string& name = generation.level();
    return guarded(name, [&] {
        const bool is_dedicated = generation.options().role == level::Role::dedicated;
        const auto pending_map = generation.request(generation.enlist(map_owner(is_dedicated)), name);
        Warnings warnings;
        std::optional<MaterialLoader> materials;
        if (index) dialect = index->dialect();
        if (!dialect && !is_dedicated) dialect = dialect_by_names(generation.files(), name);
        if (!is_dedicated)
            materials.emplace(generation, index, dialect.value_or(Dialect::ioquake3), warnings);

        const std::shared_ptr<const Bsp> map = unwrap(generation.get(pending_map));
        const auto pending_collision = generation.request(generation.enlist(collision_owner(map)), name);
        if (!dialect) dialect = dialect_by_map_version(map->version);
        if (materials) {
            materials->change_dialect(dialect.value_or(Dialect::ioquake3));
            materials->request(shown_materials(*map));
        }

        const std::string place = location(unwrap(generation.files().find(name)));
        Result<std::vector<Entity>> entities = parse_entities(map->entity_text, place);
        Level level{*map, collision::Data::as_map(unwrap(generation.get(pending_collision)))};
        level.bsp.name = place;
        if (entities) level.entities = std::move(*entities);
        if (!entities) warnings.push_back(as_warning(entities.error()));
        if (materials) finish_for_drawing(level, generation, *materials, items, warnings);
        level.warnings = level.collision.warnings();
        std::ranges::move(warnings, std::back_inserter(level.warnings));
        return level;
    });
}

}  // namespace urtext::quake3
