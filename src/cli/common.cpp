#include "cli/common.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/number_list.hpp"
#include "cli/run_files.hpp"

namespace urtext::cli {

std::vector<Argument> Common::with(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--game", "PATH", "Mount a game folder or one archive; repeat for mods, the later winning", &games},
         {"--engine", "NAME",
          fmt::format("Search by this engine's rules: {}", fmt::join(engine_names(), ", ")), &engine},
         {"--pure", "CHECKSUMS", "Search as a client of a pure server with this list", &pure},
         {"--addons", "CHECKSUMS", "Also search these id Tech 4 addons, or \"all\"", &addons},
         {"--entity-filter", "NAME", "Which of the levels in one Quake 4 map is meant", &entity_filter},
         {"--schema", "FILE", "How an XNA game's own types are laid out; may be repeated", &schemas},
         {"--jobs", "N", "Threads to use (default: one per processor)", &jobs}});
    return Printing::with(std::move(own));
}

GameOptions Common::game_options() const {
    const std::vector<std::string_view> engines = engine_names();
    if (!engine.empty() && std::ranges::count(engines, engine) == 0) {
        throw UsageError(
            fmt::format("--engine: found \"{}\", expected one of: {}", engine, fmt::join(engines, ", ")));
    }
    xna::GameTypes types;
    for (const std::string& schema : schemas)
        require(types.add_schema(require(read_file(schema)).text(), schema));
    const bool all_addons = addons == "all";
    return {engine,
            parse_list("--pure", pure, parse_word),
            parse_list("--addons", all_addons ? "" : addons, parse_word),
            all_addons,
            entity_filter,
            types,
            are_outputs_expected() ? note_input : FileObserver()};
}

Game Common::mount() const {
    Game game =
        require(Game::mount(std::vector<std::filesystem::path>(games.begin(), games.end()), game_options()));
    print_warnings(game.files().warnings());
    return game;
}

Game Common::mount_required() const {
    if (games.empty()) throw UsageError("--game is required: name a game folder or an archive");
    return mount();
}

bool is_path_argument(const Game& game, const std::string& word) {
    std::error_code absent;
    const auto is_withheld_by = [&](const Mount& mount) {
        return !mount.source->archive() &&
               std::filesystem::equivalent(mount.source->location(word), word, absent);
    };
    return game.is_path(word) || (std::filesystem::exists(word, absent) && !game.find(word) &&
                                  std::ranges::none_of(game.files().mounts(), is_withheld_by));
}

std::string spelled_for(const Game& game, const std::string& word) {
    return is_path_argument(game, word) && !game.is_path(word) ? "./" + word : word;
}

Result<Target> open_argument(const Game& game, const std::string& word) {
    return is_path_argument(game, word) ? game.open_file(word) : game.open(word);
}

}  // namespace urtext::cli
