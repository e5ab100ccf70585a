#include "formats/quake3/showing.hpp"

#include "urtext/core/text.hpp"

namespace urtext::formats {
namespace {

level::Generation begin_without_cache(const SearchPath& files, std::string_view name,
                                      const SceneOptions& options) {
    return unwrap(level::Generation::begin(files, name,
                                           {.cache = level::CacheOptions{.enabled = false},
                                            .jobs = options.jobs,
                                            .progress = options.progress}));
}

quake3::ModelSet models_with(const Target& file, const SceneOptions& options,
                             const std::function<void(quake3::ModelLoader&)>& request) {
    if (options.collision) fail(ErrorCode::unsupported, {}, "a Quake 3 model has no collision");
    level::Generation generation =
        begin_without_cache(with_target(file.game.files(), file.name_in_game, file), file.name, options);
    return quake3::load_models(generation, materials_of(file.game), request);
}

}  // namespace

const std::vector<quake3::Item>* named_items_of(const Game& game) {
    const std::filesystem::path& path = game.options().module;
    if (path.empty()) return nullptr;
    return &GameState::of(game).shared<std::vector<quake3::Item>>([&] {
        const Target module = unwrap(game.open_file(path));
        return unwrap(quake3::find_items(module.content.bytes(), module.name));
    });
}

quake3::Figure figure_of(const Target& file, const SceneOptions& options, const quake3::SkinnedFile& model) {
    return {models_with(file, options, [&](quake3::ModelLoader& loader) { unwrap(loader.require(model)); })};
}

quake3::Figure player_figure_of(const Target& file, const SceneOptions& options, std::string_view player) {
    quake3::Figure figure;
    figure.set = models_with(file, options, [&](quake3::ModelLoader& loader) {
        figure.player = unwrap(loader.request(quake3::player_files(file.game.files(), player)));
    });
    return figure;
}

quake3::Replay replay_in(const Game& game, const SceneOptions& options,
                         std::function<quake3::DemoReader()> open) {
    quake3::DemoReader reader = open();
    level::Generation generation = begin_without_cache(game.files(), reader.name(), options);
    const std::vector<quake3::Item>* const named = named_items_of(game);
    const std::vector<quake3::Item> items = named != nullptr ? *named : quake3::item_list_of(generation);
    auto cast = std::make_shared<const quake3::Cast>(
        cast_of(std::move(reader), items, generation, materials_of(game)));
    const auto load_level = [game, options](const std::string& file) {
        if (!game.files().find_if_any(file))
            fail(ErrorCode::not_found, {}, "the demo's map, {}, is not in the game; mount it with --game",
                 printable(file));
        // The demo itself says where the items are.
        const std::vector<quake3::Item> no_items;
        level::Generation own = begin_without_cache(game.files(), file, options);
        return unwrap(quake3::load_level(own, &materials_of(game), {}, &no_items));
    };
    return {std::move(open), load_level, std::move(cast)};
}

}  // namespace urtext::formats
