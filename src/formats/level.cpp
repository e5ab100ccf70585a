// Loading a level of any engine, by its name or from its file.
#include "files/names.hpp"
#include "formats/engine.hpp"
#include "urtext/core/text.hpp"
#include "urtext/idtech4/scene.hpp"
#include "urtext/quake3/scene.hpp"
#include "urtext/xna/scene.hpp"

namespace urtext::formats {
namespace {

LoadedLevel begin_and_load(const Engine& engine, const Game& game, std::string_view name,
                           level::Options options, const Game* index) {
    options.pure_checksums = game.options().pure_checksums;
    options.entity_filter = game.options().entity_filter;
    level::Generation generation =
        unwrap(level::Generation::begin(game.files(), engine.level_name(game, name), std::move(options)));
    AnyLevel content = engine.load(generation, index ? *index : game, index != nullptr);
    return {std::move(content), std::move(generation)};
}

LoadedLevel load_document(Document& document, level::Options options, bool shares_index) {
    const auto [game, name] = game_with_level(document);
    return begin_and_load(*GameState::of(game).engine, game, name, std::move(options),
                          shares_index ? &document.placed().game : nullptr);
}

bool names_foreign_level(const Game& game, std::string_view name) {
    const Format* const format = format_by_extension(name);
    return format != nullptr && format->level_rank > 0 && engine_for(*format, game).name != game.engine();
}

}  // namespace

// An engine finds a level's files by name, so one with another extension, or from a pipe, is lent the name.
std::pair<Game, std::string> game_with_level(Document& document) {
    const Target& target = document.placed();
    const Engine& engine = engine_for(document.format, target.game);
    std::string name = target.name_in_game;
    Game game = target.game;
    const bool has_extension = has_extension_among(name, document.format.extensions);
    if (!has_extension) name = with_extension(name, split_words(document.format.extensions)[0]);
    const std::optional<FoundFile> found = game.files().find_if_any(name);
    const bool is_found = has_extension && found && found->size == target.content.size();
    if (!is_found || game.engine() != engine.name)
        game = GameState::make(engine, is_found ? game.files() : with_target(game.files(), name, target),
                               GameState::of(game));
    return {std::move(game), std::move(name)};
}

const AnyLevel& LevelDocument::loaded(const SceneOptions& options) {
    if (!level_)
        level_ = load_document(*this,
                               {.cache = level::CacheOptions{.enabled = false},
                                .jobs = options.jobs,
                                .progress = options.progress},
                               true)
                     .content;
    return *level_;
}

scene::Scene LevelDocument::scene(const SceneOptions& options) {
    return scene_of_level(loaded(options), target.game.files(), target.game.options().entity_filter, options);
}

scene::Scene scene_of_asset(const xna::Asset& asset, bool collision) {
    const auto* const model = asset.root.get<xna::Model>();
    if (!model) fail(ErrorCode::unsupported, {}, "this is no model");
    if (collision) fail(ErrorCode::unsupported, {}, "an XNA model has no collision");
    return unwrap(to_scene(*model));
}

scene::Scene scene_of_level(const AnyLevel& level, const SearchPath& files, std::string_view entity_filter,
                            const SceneOptions& options) {
    const bool collision = options.collision;
    if (const auto* const map = std::get_if<quake3::Level>(&level))
        return unwrap(collision ? collision_scene(*map) : to_scene(*map, files));
    const auto& world = std::get<idtech4::Level>(level);
    return unwrap(collision ? collision_scene(world, entity_filter)
                            : to_scene(world, entity_filter, options.animated));
}

}  // namespace urtext::formats

namespace urtext {

const Warnings& LoadedLevel::warnings() const& {
    return std::visit([](const auto& level) -> const Warnings& { return level.warnings; }, content);
}

Result<scene::Scene> scene_of(const LoadedLevel& level, bool collision) {
    const level::Generation& generation = level.generation;
    return guarded(generation.level(), [&] {
        const auto* const assets = std::get_if<xna::Level>(&level.content);
        scene::Scene scene = assets != nullptr
                                 ? formats::scene_of_asset(*assets->asset, collision)
                                 : formats::scene_of_level(level.content, generation.files(),
                                                           generation.options().entity_filter, {collision});
        scene.name = generation.level();
        return scene;
    });
}

Result<LoadedLevel> load_level(const Game& game, std::string_view target, level::Options options) {
    const auto load = [&] {
        const formats::GameState& state = formats::GameState::of(game);
        if (!state.is_path(target) && !formats::names_foreign_level(game, target))
            return formats::begin_and_load(*state.engine, game, target, std::move(options), nullptr);
        const auto document = formats::open_document(unwrap(game.open(target)));
        if (document->format.level_rank == 0)
            fail(ErrorCode::unsupported, {}, "found the format {}, expected a level or an XNA asset",
                 document->format.name);
        return formats::load_document(*document, std::move(options), false);
    };
    return guarded(target, [&] {
        LoadedLevel level = load();
        require_readable(level.warnings());
        unwrap(level.generation.publish());
        return level;
    });
}

}  // namespace urtext
