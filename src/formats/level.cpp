#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "files/names.hpp"
#include "formats/game_place.hpp"
#include "formats/xna_target.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

namespace fs = std::filesystem;

struct LevelPlace {
    const formats::Engine* engine;
    SearchPath files;
    std::string name;
};

LevelPlace level_on_disk(const Game& game, std::string_view target) {
    const fs::path file = fs::absolute(target).lexically_normal();
    const std::string extension = lower_case(file.extension().native());
    if (extension == ".xnb") {
        auto [name, files] = formats::place_in_content(unwrap(game.open(file.native())));
        return {&formats::xna_engine, std::move(files), std::move(name)};
    }
    const bool is_bsp = extension == ".bsp";
    if (!is_bsp &&
        std::ranges::count(split_words(".map .mapc .reg .proc .procc .md5rproc .md5rprocc .cm .cmc"),
                           extension) == 0)
        fail(ErrorCode::unsupported, {}, "expected a level: a .bsp, .map, .proc, .MD5RProc or .xnb");
    const formats::Engine& engine = is_bsp ? formats::quake3_engine : formats::idtech4_engine;
    auto [files, name] = formats::place_on_disk(engine, file, game.files(), game.options());
    if (!is_bsp) name = engine.level_name(files, fold_name(name));
    return {&engine, std::move(files), std::move(name)};
}

LevelPlace place_of_level(const Game& game, std::string_view target) {
    std::error_code absent;
    if (game.is_path(target) && fs::is_regular_file(target, absent)) return level_on_disk(game, target);
    if (game.files().mounts().empty()) fail(ErrorCode::not_found, {}, "no such file, and no game is mounted");
    const formats::Engine& engine = formats::engine_of(game);
    return {&engine, game.files(), engine.level_name(game.files(), target)};
}

}  // namespace

const Warnings& LoadedLevel::warnings() const {
    return std::visit([](const auto& level) -> const Warnings& { return level.warnings; }, content);
}

Result<LoadedLevel> load_level(const Game& game, std::string_view target, level::Options options) {
    return guarded(target, [&] {
        const LevelPlace place = place_of_level(game, target);
        options.pure_checksums = game.options().pure_checksums;
        options.entity_filter = game.options().entity_filter;
        level::Generation generation =
            unwrap(level::Generation::begin(place.files, place.name, std::move(options)));
        AnyLevel content = place.engine->load(generation, game.options());
        unwrap(generation.publish());
        return LoadedLevel{std::move(content), std::move(generation)};
    });
}

}  // namespace urtext
