#include "cli/surface_flags.hpp"

#include <cstdio>

#include "cli/run_files.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {
namespace {

factorio::Definitions whole_definitions(const SurfaceFlags& flags) {
    if (flags.game.empty() && !flags.mods.empty()) throw UsageError("--mods needs --game");
    if (!flags.game.empty() && !flags.data.empty()) throw UsageError("give only one of --game and --data");
    if (!flags.data.empty())
        return require(
            factorio::Definitions::from_dump(read_input(flags.data).text(), input_name_of(flags.data)));
    if (flags.game.empty()) return factorio::Definitions::stock();
    factorio::GameReport report;
    Progress progress("Running the game's Lua");
    Result<factorio::Definitions> made = factorio::Definitions::from_game(
        platform::to_path(flags.game),
        {.mods = platform::to_path(flags.mods),
         .cache = {!flags.no_cache, platform::to_path(flags.cache)},
         .progress = [&](std::uint64_t done, std::uint64_t total) { progress.show(done, total); },
         .on_use = note_input},
        &report);
    clear_progress();
    print_warnings(report.warnings);
    return require_usage(std::move(made));
}

}  // namespace

factorio::Exchange read_exchange(const std::string& given) {
    const bool is_the_string =
        given.find(">>>") != std::string::npos || given.find("<<<") != std::string::npos;
    factorio::Exchange exchange =
        require(is_the_string ? factorio::decode_exchange(given)
                              : factorio::decode_exchange(read_input(given).text(), input_name_of(given)));
    print_warnings(exchange.warnings);
    return exchange;
}

std::uint32_t parse_seed(std::string_view option, std::string_view text) {
    return require_usage(factorio::parse_seed(option, text));
}

factorio::Stage parse_stage(std::string_view text) {
    return static_cast<factorio::Stage>(choice_among("--stage", text, std::array{"queue", "map", "preview"}));
}

std::vector<Argument> SurfaceFlags::with_settings(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--planet", "NAME", "nauvis (the default), vulcanus, or one that --game or --data has", &planet},
         {"--exchange", "STRING|FILE",
          "A map exchange string, or a file with one, for the seed and the settings", &exchange},
         {"--settings", "FILE", "The game's map-gen-settings.json, for the settings and perhaps the seed",
          &settings_file},
         {"--preset", "NAME", "One of the game's presets, such as rail-world, ribbon-world, lakes or island",
          &preset},
         {"--set", "KEY=VALUE",
          "Change a setting, such as control:water:size=2 or cliff_smoothing=0; may be repeated", &changes},
         {"--game", "PATH", "Take all definitions from an install of Factorio, or its data folder", &game},
         {"--mods", "DIR", "With --game, the folder of mods to run, with its list and its settings", &mods},
         {"--cache", "DIR", "Where --game keeps its result (default: ~/.cache/urtext/levels)", &cache},
         {"--no-cache", "", "With --game, neither read nor write the cache", &no_cache},
         {"--data", "FILE", "Take all definitions from what factorio --dump-data wrote", &data},
         {"--definitions", "FILE", "Add or replace definitions: lines of name = expression; may be repeated",
          &definition_files},
         {"--show-settings", "", "Print the settings in force to standard error", &shows_settings},
         {"--jobs", "N", "Threads to use (default: one per processor)", &jobs}});
    return Printing::with(std::move(own));
}

std::vector<Argument> SurfaceFlags::with(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--seed", "N", "The map's seed", &seed},
         {"--surface-seed", "N", "The planet's own seed, which is the map's plus an offset", &surface_seed},
         {"--plain", "", "Use the plain code, not the tuned; the results are the same", &plain}});
    return with_settings(std::move(own));
}

factorio::Definitions SurfaceFlags::definitions() const {
    factorio::Definitions all = whole_definitions(*this);
    for (const std::string& file : definition_files)
        all = require(all.with(read_input(file).text(), input_name_of(file)));
    return all;
}

factorio::Choices SurfaceFlags::choices() const {
    if (std::ranges::count(std::array{seed, surface_seed, exchange}, "") < 2)
        throw UsageError(
            "give only one of --seed, --surface-seed and --exchange; --set seed=N changes a string's "
            "seed");
    if (std::ranges::count(std::array{exchange, preset, settings_file}, "") < 2)
        throw UsageError("give only one of --exchange, --settings and --preset");
    factorio::Choices chosen{
        .planet = planet, .preset = preset, .changes = split_pairs("--set", "KEY=VALUE", changes)};
    if (!seed.empty()) chosen.map_seed = parse_seed("--seed", seed);
    if (!exchange.empty()) chosen.exchange = read_exchange(exchange);
    if (!settings_file.empty()) {
        chosen.exchange = require(
            factorio::read_map_gen_settings(read_input(settings_file).text(), input_name_of(settings_file)));
        print_warnings(chosen.exchange->warnings);
    }
    if (!surface_seed.empty())
        chosen.changes.emplace(chosen.changes.begin(), "surface_seed",
                               std::to_string(parse_seed("--surface-seed", surface_seed)));
    return chosen;
}

factorio::Settings SurfaceFlags::settings(const factorio::Definitions& definitions,
                                          const factorio::Choices& chosen) const {
    factorio::Settings made = require_usage(settings_for(definitions, chosen));
    print_warnings(require_usage(factorio::Surface::create(definitions, made)).warnings());
    if (shows_settings)
        std::fputs((json ? to_json(to_record(made)) + '\n' : to_text(to_record(made))).c_str(), stderr);
    return made;
}

factorio::Surface SurfaceFlags::seeded_surface() const {
    const factorio::Choices chosen = choices();
    if (!chosen.has_seed())
        throw UsageError(settings_file.empty() ? "give one of --seed, --surface-seed and --exchange"
                                               : "the settings have no seed, so give --seed");
    const factorio::Definitions all = definitions();
    return require_usage(factorio::Surface::create(all, settings(all, chosen), {plain}));
}

}  // namespace urtext::cli
