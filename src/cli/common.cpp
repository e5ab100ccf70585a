#include "cli/common.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/number_list.hpp"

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
            types};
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

std::vector<std::filesystem::path> Common::inputs(const Game& game,
                                                  const std::vector<std::string>& targets) const {
    std::vector<std::filesystem::path> inputs(targets.begin(), targets.end());
    inputs.insert(inputs.end(), schemas.begin(), schemas.end());
    for (const Source& source : game.files().sources()) inputs.push_back(source.path);
    for (const std::string& target : targets) {
        if (const Result<FoundFile> file = game.find(target); file && !file->member)
            inputs.emplace_back(location(*file));
    }
    return inputs;
}

Output Common::open_output(const Game& game, const std::vector<std::string>& targets) const {
    return Output(output, inputs(game, targets));
}

}  // namespace urtext::cli
