#include "cli/options.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/run_files.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {

std::vector<Argument> Printing::with(std::vector<Argument> own) {
    const bool has_output = std::ranges::count(own, "-o,--output", &Argument::names) > 0;
    if (!has_output)
        own.push_back({"-o,--output", "FILE", "Write the results here, not to standard output", &output,
                       false, Use::output});
    own.push_back({"--json", "", "Print one JSON object per line", &json});
    return own;
}

void Printing::print(const std::vector<Record>& records) const {
    Output target(output);
    for (const Record& record : records) print(record, &record == records.data(), target);
    target.finish();
}

void Printing::print(const Record& record, bool is_first, Output& target) const {
    target.write(json ? to_json(record) + '\n' : (is_first ? "" : "\n") + to_text(record));
}

std::vector<Argument> Common::with(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--game", "PATH", "Mount a game folder or one archive; repeat it for mods, and the later one wins",
          &games},
         {"--engine", "NAME",
          fmt::format("Search by this engine's rules: {}", fmt::join(engine_names(), ", ")), &engine},
         {"--dialect", "NAME",
          fmt::format("The program of the engine's family: {}", fmt::join(dialect_names(), ", ")), &dialect},
         {"--schema", "FILE", "An XNA game's own types: a schema, or its .exe or .dll; may be repeated",
          &schemas}});
    return with_advanced(
        Printing::with(std::move(own)),
        {{"--pure", "CHECKSUMS", "Search as a client of a pure server with this list", &pure},
         {"--addons", "CHECKSUMS", "Also search these id Tech 4 addons, or \"all\"", &addons},
         {"--entity-filter", "NAME", "Choose one of the levels that a Quake 4 map holds", &entity_filter},
         {"--jobs", "N", "Threads to use (default: one per processor)", &jobs}});
}

GameOptions Common::game_options() const {
    if (!engine.empty()) choice_among("--engine", engine, engine_names());
    if (!dialect.empty()) choice_among("--dialect", dialect, dialect_names());
    xna::GameTypes types;
    std::vector<xna::TypeSource> sources;
    sources.reserve(schemas.size());
    for (const std::string& schema : schemas)
        sources.push_back({schema, require(read_file(platform::to_path(schema)))});
    require(types.add_all(sources));
    const bool all_addons = addons == "all";
    return {engine,
            parse_list("--pure", pure, parse_word),
            parse_list("--addons", all_addons ? "" : addons, parse_word),
            all_addons,
            entity_filter,
            types,
            are_outputs_expected() ? note_input : FileObserver(),
            dialect,
            platform::to_path(item_module)};
}

Argument Common::module_argument() {
    return {"--module", "FILE",
            "Quake 3: the game module that says which model an item has; it is only read (default: the "
            "game's own)",
            &item_module};
}

std::vector<std::filesystem::path> Common::game_paths() const {
    std::vector<std::filesystem::path> paths(games.size());
    std::ranges::transform(games, paths.begin(), platform::to_path);
    return paths;
}

Game Common::mount() const {
    Game game = require_usage(Game::mount(game_paths(), game_options()));
    print_warnings(game.warnings());
    return game;
}

Game Common::mount_required() const {
    if (games.empty()) throw UsageError("--game is required: name a game folder or an archive");
    return mount();
}

std::vector<Resolved> Common::resolve(const Game& game, const std::vector<std::string>& words,
                                      ResolveOptions options, std::vector<Error>& failures) const {
    options.bare_paths = true;
    std::vector<Resolved> targets;
    for (const std::string& word : words) {
        Result<Resolved> target = game.resolve(word, options);
        // The folder that an earlier run has filled is not what was meant.
        if (std::error_code absent; !target && std::filesystem::equivalent(platform::to_path(word),
                                                                           platform::to_path(output), absent))
            target = game.resolve(word, {true, false, options.patterns});
        if (!target && target.error().code != ErrorCode::invalid_argument) {
            failures.push_back(target.error());
        } else {
            targets.push_back(require_usage(std::move(target)));
        }
    }
    return targets;
}

std::vector<Resolved> Common::resolve_each(const Game& game, const std::vector<std::string>& words,
                                           const ResolveOptions& options,
                                           std::vector<Error>& failures) const {
    std::vector<Resolved> each;
    for (const Resolved& target : resolve(game, words, options, failures)) {
        if (target.kind != Resolved::Kind::pattern) {
            each.push_back(target);
            continue;
        }
        note_skipped(target.files.warnings, failures);
        for (const FoundFile& file : target.files)
            each.push_back({Resolved::Kind::name, file.name, Listing{{file}}});
    }
    return each;
}

void note_skipped(const Warnings& skipped, std::vector<Error>& failures) {
    for (const Warning& warning : skipped) {
        if (warning.code == Code::unreadable)
            failures.push_back({ErrorCode::io, warning.place, warning.message});
        if (warning.code != Code::unreadable) print_warnings({warning});
    }
}

std::vector<Dependency> needs_of(const Game& game, const std::string& level) {
    Warnings warnings;
    std::vector<Dependency> needs = require(game.dependencies(level, warnings));
    print_warnings(warnings);
    return needs;
}

Status report_gaps(const std::vector<Dependency>& needs) {
    Warnings gaps;
    for (const Dependency& need : needs) {
        if (!need.file) {
            gaps.push_back({Place{need.name},
                            fmt::format("not found; {} needs this {}", need.needed_by, need.kind),
                            Code::missing_dependency, need.name});
        } else if (!need.is_followed) {
            gaps.push_back(
                {Place{location(*need.file)},
                 fmt::format("it is not known what this {} needs, so files may be missing", need.kind),
                 Code::unknown_dependencies, need.name});
        }
    }
    print_warnings(gaps);
    return gaps.empty() ? Status::success : Status::problems;
}

Result<Target> open_argument(const Game& game, const std::string& word) {
    return game.open(require_usage(game.resolve(word, {.bare_paths = true})));
}

std::string spelled_for(const Game& game, const std::string& word) {
    const Result<Resolved> target = game.resolve(word, {.bare_paths = true});
    if (!target && target.error().code == ErrorCode::not_found) return word;
    const Resolved found = require_usage(target);
    return found.kind == Resolved::Kind::name || game.files().mounts().empty()
               ? found.word
               : platform::to_utf8("." / platform::to_path(found.word));
}

}  // namespace urtext::cli
