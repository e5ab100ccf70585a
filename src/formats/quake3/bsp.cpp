#include "core/typed_text.hpp"
#include "files/nested_sources.hpp"
#include "formats/quake3/bsp_report.hpp"
#include "formats/quake3/materials.hpp"
#include "quake3/dialects.hpp"
#include "quake3/level/dependencies.hpp"
#include "quake3/map/lumps.hpp"

namespace urtext::formats {
namespace {

/// The same files where case does not count.
struct OnWindows {
    Game game;
};

const Game& on_windows(const Game& game) {
    const GameState& state = GameState::of(game);
    const auto make = [&] {
        std::vector<Mount> mounts;
        for (const Mount& mount : game.files().mounts()) mounts.push_back({mount.source, mount.serves, true});
        return OnWindows{GameState::make(*state.engine, SearchPath(std::move(mounts)), state)};
    };
    return state.shared<OnWindows>(make).game;
}

class BspFile : public LevelDocument {
public:
    using LevelDocument::LevelDocument;

    Record summary() override {
        using quake3::Lump;
        const quake3::Bsp& bsp = parsed();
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
        const std::optional<std::vector<quake3::Entity>> entities = read_entities();
        if (entities) fields.push_back({"entities", entities->size()});
        if (const auto title =
                entities && !entities->empty() ? entities->front().find("message") : std::nullopt)
            fields.push_back({"title", *title});
        return fields;
    }

    bool has_native_report() const override { return true; }

    void report(const ReportOptions& options, Report& report) override {
        const quake3::Bsp& bsp = parsed();
        warnings = bsp.warnings;
        report.record("MAP")
            .number("checksum", quake3::map_checksum(target.content.bytes()))
            .number("clusters", bsp.cluster_count)
            .number("areas", bsp.area_count);
        if (options.native) return report_native_bsp(bsp, report);
        report_bsp(bsp, read_entities().value_or(std::vector<quake3::Entity>()), report);
    }

    std::optional<std::vector<Dependency>> dependencies() override {
        return needs_in(placed().game, warnings);
    }

    bool check(Extent /*extent*/) override {
        check_needs();
        const Result<void> built = guarded(target.name, [&] { check_limits(); });
        if (!built) warnings.push_back(as_warning(built.error()));
        return true;
    }

private:
    const quake3::Bsp& parsed() {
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

    std::vector<Dependency> needs_in(const Game& game, Warnings& faults) {
        const std::string& name = placed().name_in_game;
        const FoundFile map = game.files().find_if_any(name).value_or(
            FoundFile{name, target.content.size(), single_file_source(name, target.content, target.name)});
        require_readable(materials_of(game).warnings());
        return quake3::map_dependencies(game.files(), materials_of(game), map, name, parsed(), faults);
    }

    void check_needs() {
        std::optional<std::set<std::string>> missing_on_windows;
        std::set<std::string> skies;
        for (const std::vector<Dependency> needs = *verified_dependencies(); const Dependency& need : needs) {
            // A sky of clouds often names a box that it never shows.
            if (need.file || (need.kind == "sky" && !skies.insert(need.needed_by).second)) continue;
            if (!missing_on_windows) missing_on_windows = missing_in(on_windows(placed().game));
            if (missing_on_windows->contains(need.name)) {
                add_missing(need, need.kind == "sky" ? Code::missing_sky_box : Code::missing_dependency);
            } else {
                warnings.push_back(
                    {Place{target.name},
                     fmt::format(
                         "the {} {} is found on Windows only: a loose file or folder has another case",
                         need.kind, quote(need.name)),
                     Code::wrong_case, need.name});
            }
        }
    }

    std::set<std::string> missing_in(const Game& game) {
        Warnings known;
        std::set<std::string> missing;
        for (const Dependency& need : needs_in(game, known)) {
            if (!need.file) missing.insert(need.name);
        }
        return missing;
    }

    void check_limits() {
        const quake3::DialectRules& rules = quake3::default_dialect;
        const quake3::Bsp& bsp = parsed();
        build_collision();
        const std::int32_t stop = rules.surface_vertices_stop;
        for (const quake3::Bsp::Surface& surface : bsp.surfaces) {
            if (surface.type == quake3::Bsp::SurfaceType::triangles &&
                (surface.vertices.count >= stop || surface.indices.count >= 6 * stop))
                warnings.push_back(
                    {Place{target.name},
                     fmt::format(
                         "surface {} has {} vertices and {} indexes; {} stops at {} or {} when it is drawn",
                         &surface - bsp.surfaces.data(), surface.vertices.count, surface.indices.count,
                         rules.name, stop, 6 * stop),
                     Code::surface_too_large});
        }
        for (const auto entities = unwrap(quake3::parse_entities(bsp.entity_text, bsp.name));
             const quake3::Entity& entity : entities) {
            if (entity.pairs.size() > rules.most_entity_keys)
                warnings.push_back(
                    {Place{target.name},
                     fmt::format("entity {} has {} keys, and the game stops past {}",
                                 &entity - entities.data(), entity.pairs.size(), rules.most_entity_keys),
                     Code::too_many_keys});
        }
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
