#include "formats/scenes.hpp"

#include "core/failure.hpp"
#include "formats/game_place.hpp"
#include "formats/idtech4_formats.hpp"
#include "formats/xna_target.hpp"
#include "idtech4/names.hpp"
#include "idtech4/scene/models.hpp"
#include "urtext/core/text.hpp"
#include "urtext/idtech4/scene.hpp"
#include "urtext/quake3/scene.hpp"
#include "urtext/xna/scene.hpp"

namespace urtext::formats {

std::string stem_of(const Target& target) {
    return std::filesystem::path(target.name_in_game.empty() ? target.name : target.name_in_game)
        .stem()
        .string();
}

AnyLevel load_level_of(const Target& target, unsigned jobs) {
    const Format& format = recognise(target);
    const Engine& engine = &format == &quake3_map ? quake3_engine : idtech4_engine;
    const GamePlace place = place_of(engine, target);
    if (&engine == &idtech4_engine && format_by_extension(place.name) != &format)
        fail(ErrorCode::unsupported, {}, "a level's files are found by name, so this one's must end in {}",
             split_words(format.extensions)[0]);
    level::Generation generation =
        unwrap(level::Generation::begin(place.files, place.name,
                                        {.entity_filter = target.entity_filter,
                                         .cache = level::CacheOptions{.enabled = false},
                                         .jobs = jobs}));
    return engine.load(generation, {});
}

scene::Scene scene_of_level(const AnyLevel& level, const SearchPath& files, std::string_view entity_filter,
                            bool collision) {
    if (const auto* const map = std::get_if<quake3::Level>(&level))
        return unwrap(collision ? collision_scene(*map) : to_scene(*map, files));
    const auto& world = std::get<idtech4::Level>(level);
    if (collision && world.collision && world.map && is_stale(*world.collision, world.map->geometry_crc))
        fail(ErrorCode::unsupported, {},
             "its .cm was made for another version of the map. The engine would build it again, which Urtext "
             "cannot; compile the map, or name the .cm itself");
    return unwrap(collision ? collision_scene(world, entity_filter) : to_scene(world, entity_filter));
}

scene::Scene level_scene(const Target& target, const SceneOptions& options) {
    return scene_of_level(load_level_of(target, options.jobs), target.files, target.entity_filter,
                          options.collision);
}

idtech4::StandaloneModel load_idtech4_model(const Target& target,
                                            const std::vector<std::string>& animations) {
    using namespace idtech4;
    const Format& format = recognise(target);
    const GamePlace place = place_of(idtech4_engine, target);
    StandaloneModel model{Declarations(place.files)};
    const Bytes bytes = target.content.bytes();
    Geometry geometry;
    if (&format == &idtech4_md5mesh) {
        model.mesh = unwrap(parse_md5mesh(bytes, target.name, text_options(target)));
        geometry = unwrap(skin(*model.mesh, model.mesh->skeleton.pose));
        add_animations(model, place.name, animations, target.name_in_game.empty());
    } else if (&format == &idtech4_md5r) {
        geometry = unpack(unwrap(parse_md5r(bytes, target.name, text_options(target))));
    } else {
        StaticModel parsed = unwrap((&format == &idtech4_ase ? parse_ase : parse_lwo)(
            bytes, target.name, model.declarations.static_options()));
        geometry = std::move(parsed.geometry);
        model.warnings = std::move(parsed.warnings);
    }
    model.shape = Shape::of(stem_of(target), geometry);
    return model;
}

scene::Scene idtech4_model_scene(const Target& target, const SceneOptions& options) {
    if (!options.collision) return model_scene(load_idtech4_model(target, options.animations));
    const GamePlace place = place_of(idtech4_engine, target);
    const std::optional<FoundFile> file = place.files.find_if_any(idtech4::with_extension(place.name, ".cm"));
    if (!file) fail(ErrorCode::unsupported, {}, "the model has no .cm beside it");
    return cm_scene({location(*file), unwrap(read_file(*file)), file->name, place.files}, options);
}

scene::Scene cm_scene(const Target& target, const SceneOptions& /*options*/) {
    return collision_scene(
        unwrap(idtech4::parse_cm(target.content.bytes(), target.name, text_options(target))),
        idtech4::Declarations(place_of(idtech4_engine, target).files));
}

scene::Scene xna_scene(const Target& target, const SceneOptions& options) {
    XnaTarget loaded = load_xna_target(target);
    const auto* const model = loaded.asset->root.get<xna::Model>();
    if (!model) fail(ErrorCode::unsupported, {}, "this is no model");
    if (options.collision) fail(ErrorCode::unsupported, {}, "an XNA model has no collision");
    scene::Scene made = unwrap(to_scene(*model));
    for (Warning& warning : made.warnings)
        loaded.warnings.push_back({Place{target.name}, std::move(warning.message)});
    made.warnings = std::move(loaded.warnings);
    return made;
}

}  // namespace urtext::formats
