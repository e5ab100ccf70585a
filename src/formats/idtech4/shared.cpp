#include "formats/idtech4/shared.hpp"

#include <set>

#include "files/names.hpp"
#include "idtech4/audit/entities.hpp"
#include "idtech4/dialect_set.hpp"
#include "idtech4/level/navigation.hpp"
#include "idtech4/map/overlay.hpp"
#include "idtech4/names.hpp"
#include "idtech4/scene/models.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::formats {
namespace {

idtech4::LevelNeeds needs_of_level(Document& part) {
    return unwrap(idtech4::level_needs(declarations_of(part.placed().game), part.placed().name_in_game,
                                       {part.target.game.options().entity_filter}));
}

}  // namespace

const idtech4::ModelAudit& model_audit_of(const Game& game) {
    return GameState::of(game).shared<idtech4::ModelAudit>(
        [&] { return idtech4::ModelAudit(declarations_of(game)); });
}

std::vector<Dependency> level_dependencies(Document& part) {
    idtech4::LevelNeeds found = needs_of_level(part);
    part.warnings = declarations_of(part.placed().game).warnings();
    std::ranges::move(found.warnings, std::back_inserter(part.warnings));
    std::vector<Dependency> needs;
    for (const idtech4::Need& need : found.needs) {
        // On Linux the engine looks for a loose file in folders of lower case.
        std::string loose = need.file ? need.file->name : "";
        std::ranges::replace(loose, '\\', '/');
        loose = lower_case(folders_of(loose)).append(last_part_of(loose));
        needs.push_back(
            {std::string(name_of(need.kind)), need.name, need.needed_by, need.file, loose, need.is_followed});
    }
    return needs;
}

bool LevelPart::check(Extent extent) {
    const std::string& name = placed().name_in_game;
    const idtech4::DialectRules& rules = dialect_rules(placed().game);
    const auto level = idtech4::find_level(
        placed().game.files(), extent == Extent::whole_game ? idtech4::without_extension(name) : name, rules);
    const auto is_it = [&](const FoundFile& file) { return equal_without_case(file.name, name); };
    const bool is_main = level && is_it(level->map ? *level->map : level->worlds[0]);
    if (!level || (rules.overlays && ends_without_case(name, idtech4::overlay_ending)) ||
        (!is_main && (extent == Extent::whole_game || std::ranges::none_of(level->worlds, is_it)))) {
        parse();
        return false;
    }
    check_level(*level);
    return true;
}

void LevelPart::check_level(const idtech4::LevelSources& level) {
    using idtech4::NeedKind;
    const Game& game = placed().game;
    const idtech4::LevelNeeds found = needs_of_level(*this);
    // Its other warnings are about files that have findings of their own.
    const auto is_the_levels = [&](const Warning& warning) {
        return warning.code == Code::stale_collision || warning.code == Code::unreadable ||
               warning.code == Code::broken_script;
    };
    std::ranges::copy_if(declarations_of(game).warnings(), std::back_inserter(warnings), is_the_levels);
    std::ranges::copy_if(found.warnings, std::back_inserter(warnings), is_the_levels);
    std::set<std::string> refused_includes;
    for (const Warning& warning : warnings) {
        if (warning.code == Code::broken_script) refused_includes.insert(warning.name);
    }
    std::vector<std::string> navigation;
    for (const auto& [kind, name, needed_by, file, is_followed] : found.needs) {
        require_findable(file);
        const bool is_compiled = kind == NeedKind::world || kind == NeedKind::collision;
        if (!file && !refused_includes.contains(name))
            add_missing({std::string(name_of(kind)), name, needed_by},
                        is_compiled ? Code::not_compiled : Code::missing_dependency);
        if (!file || !found.map || kind != NeedKind::navigation) continue;
        navigation.push_back(lower_case(name.substr(name.rfind('.') + 1)));
        if (auto fault = fault_of_navigation(*file, found.map->geometry_crc, dialect_rules(game).dialect))
            warnings.push_back(std::move(*fault));
    }
    // Unless one was asked for, the world is among the clues to the dialect.
    if (found.world && !game.options().dialect.empty() &&
        rules_of(found.world->dialect).worlds_name_map_crc && !dialect_rules(game).worlds_name_map_crc)
        warnings.push_back(
            {Place{location(level.worlds.back())},
             "header: found PROC, expected mapProcFile003" + refusal_by_all_but(idtech4::in::quake4),
             Code::other_version, level.worlds.back().name});
    if (!found.map) return;
    // A file on its own may be meant for any dialect.
    const bool has_dialect = !target.name_in_game.empty() || !game.options().dialect.empty();
    for (const Warning& refusal : found.map->warnings)
        warnings.emplace_back(refusal).code = has_dialect ? refusal.code : Code::not_portable;
    const idtech4::SpawnedLevel spawned{*found.map, target.name, game.options().entity_filter,
                                        level.worlds.empty() ? std::nullopt : std::optional(navigation)};
    std::ranges::move(faults_of_entities(spawned, model_audit_of(game)), std::back_inserter(warnings));
}

idtech4::StandaloneModel ModelFile::standalone(const SceneOptions& options) {
    idtech4::StandaloneModel model{declarations_of(placed().game)};
    require_readable(model.declarations.warnings());
    idtech4::Shape shape = idtech4::Shape::of(stem_of(file_name(target)), geometry_for(model));
    if (const std::optional<idtech4::Md5Mesh> mesh = skinned_mesh()) {
        idtech4::Rig rig{*mesh, shape.geometry};
        add_animations(rig, model, options);
        if (mesh->skeleton.size() > 0) shape.rig = std::make_shared<const idtech4::Rig>(std::move(rig));
    }
    model.layout.instances.push_back({.name = shape.rig ? "skeleton" : shape.name, .shape = 0});
    model.layout.shapes.push_back(std::move(shape));
    return model;
}

void ModelFile::add_animations(idtech4::Rig& rig, idtech4::StandaloneModel& model,
                               const SceneOptions& options) {
    const Game& game = placed().game;
    for (const std::string& name : options.animations) {
        const Target file =
            unwrap(game.open(unwrap(game.resolve(name, {.bare_paths = target.name_in_game.empty()}))));
        unwrap(add_animation(rig, file.content, name));
    }
    if (options.animations.empty()) add_own_animations(rig, model, placed().name_in_game);
}

scene::Scene ModelFile::scene(const SceneOptions& options) {
    if (!options.collision) return model_scene(standalone(options));
    scene::Scene made = collision_scene(own_collision(), declarations_of(placed().game));
    made.warnings = warnings;
    return made;
}

bool starts_with_word(std::string_view content, std::string_view word) {
    constexpr std::size_t longest_preamble = 1024;
    idtech4::Lexer lexer(as_bytes(content.substr(0, longest_preamble)), {});
    return guarded(
               {},
               [&] { return lexer.accept_without_case(word) && lexer.kind() == idtech4::TokenKind::name; })
        .value_or(false);
}

Record geometry_fields(const idtech4::Geometry& geometry) {
    std::string materials;
    for (const idtech4::Surface& surface : geometry.surfaces)
        materials.append(&surface == geometry.surfaces.begin() ? "" : "|")
            .append(geometry.materials[surface.material]);
    return {{"surfaces", geometry.surfaces.size()},
            {"vertices", geometry.vertices.size()},
            {"indices", geometry.indices.size()},
            {"xyz_crc", ValueCrc::of(geometry.vertices, &idtech4::Vertex::position)},
            {"index_crc", ValueCrc::of(geometry.indices, std::identity())},
            {"bounds", bounds_list(bounds_of(geometry))},
            {"materials", materials}};
}

void report_surfaces(const idtech4::Geometry& geometry, Range surfaces, Report& report) {
    report_each(report, "SURFACE", surfaces.of(geometry.surfaces), [&](const idtech4::Surface& surface) {
        report.text("material", geometry.materials[surface.material])
            .number("vertices", surface.vertices.count)
            .number("indices", surface.indices.count);
        report_each(report, "VERTEX", surface.vertices.of(geometry.vertices),
                    [&](const idtech4::Vertex& vertex) {
                        report.number("xyz", vertex.position)
                            .number("st", vertex.st)
                            .number("normal", vertex.normal)
                            .number("color", vertex.color);
                    });
        report_triangles(surface.indices.of(geometry.indices), report);
    });
}

void report_areas(const idtech4::Areas& areas, Report& report) {
    report_each(report, "PORTAL", areas.portals, [&](const idtech4::Portal& portal) {
        report.number("areas", portal.areas).number("points", portal.points.of(areas.points));
        report.text("image", portal.fade_image < 0 ? std::nullopt
                                                   : std::optional(areas.fade_images[portal.fade_image]));
        report.number("fade", std::array{portal.fade_near, portal.fade_far});
    });
    report_each(report, "NODE", areas.nodes, [&](const idtech4::AreaNode& node) {
        report.number("plane", node.plane).number("children", node.children);
    });
}

void report_skeleton(const idtech4::Skeleton& skeleton, Report& report) {
    for (std::size_t i = 0; i < skeleton.size(); ++i) {
        report.record("JOINT")
            .number("index", i)
            .text("name", skeleton.names[i])
            .number("parent", skeleton.parents[i]);
        report.number("position", skeleton.pose[i].position)
            .number("orientation", skeleton.pose[i].orientation);
    }
}

}  // namespace urtext::formats
