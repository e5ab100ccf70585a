#include "formats/engine.hpp"

#include "files/names.hpp"
#include "formats/xna/game_assemblies.hpp"
#include "urtext/xna/content_manager.hpp"

namespace urtext::formats {

extern const Engine xna_engine{
    .name = "xna",
    .archive_extension = "",
    // .xnb, .xsb, .xwb, .fxb and .mgfxo, in one walk of the folders.
    .telling_files = "*.[fmx][gnswx][bf]*",
    .tells_images_by_content = true,
    .mount = [](const std::vector<SourcePtr>& sources,
                const GameOptions& /*options*/) { return xna::mount(sources); },
    .candidate_names =
        [](const Game& game, std::string_view name) {
            const std::optional<FoundFile> file = xna::find_asset(game.files(), name);
            return file ? std::vector{file->name} : std::vector<std::string>();
        },
    .level_name = [](const Game& game,
                     std::string_view name) { return with_extension(unwrap(game.find(name)).name, ""); },
    .load = [](level::Generation& generation, const Game& game, bool /*shares_index*/) -> AnyLevel {
        return unwrap(xna::load_level(generation, types_for({{}, {}, generation.level(), game})));
    }};

}  // namespace urtext::formats
