#include "urtext/formats/level.hpp"

#include <chrono>

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/level_options.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/records.hpp"
#include "urtext/level/options.hpp"

namespace urtext::cli {
namespace {

struct LoadOptions : LevelFlags {
    std::string target;
    bool is_brief = false;
    bool explains = false;
};

std::string as_json(Record fields, const level::Counters& counters) {
    std::ranges::move(to_record(counters), std::back_inserter(fields));
    return to_json(fields) + '\n';
}

std::string as_table(const level::Counters& counters) {
    std::string text = fmt::format("\n{:<12}{:>7}{:>7}{:>10}\n", "kind", "assets", "hits", "work ms");
    for (const auto& [name, kind] : counters.kinds)
        text += fmt::format("{:<12}{:>7}{:>7}{:>10.1f}\n", name, kind.assets, kind.hits, kind.work_ms);
    text += '\n';
    for (const Field& group : counter_groups(counters)) {
        text += fmt::format("{:<10}", group.name);
        for (const auto& [name, value] : std::get<Record>(group.value.variant()))
            text += fmt::format("  {} {}", name, value_text(value));
        text += '\n';
    }
    return text;
}

std::string explanation_text(const level::Explanation& explanation) {
    std::string text = "\n";
    for (const std::string& note : explanation.notes) text += printable(note) + '\n';
    for (const auto& [kind, name, reason, detail] : explanation.misses)
        text += printable(fmt::format("miss  {:<9}{:<12}{}: {}", reason, kind, name, detail)) + '\n';
    return explanation.misses.empty() ? text + "no record was missed\n" : text;
}

Status run_load(const LoadOptions& options) {
    if (options.explains && options.no_cache) throw UsageError("give only one of --explain and --no-cache");
    level::Options level_options = options.level_options();
    const Game game = options.mount();
    Output output(options.output);

    Progress progress("loading");
    level_options.progress = [&](std::size_t loaded, std::size_t requested) {
        progress.show(loaded, requested);
    };
    const auto start = std::chrono::steady_clock::now();
    Result<LoadedLevel> outcome =
        load_level(game, spelled_for(game, options.target), std::move(level_options));
    const std::chrono::duration<double, std::milli> ready = std::chrono::steady_clock::now() - start;
    LoadedLevel level = require_usage(std::move(outcome));
    print_warnings(level.warnings());

    Record fields = to_record(level, ready.count());
    const level::Explanation explanation =
        options.explains ? level.generation.explain() : level::Explanation();
    if (options.explains && options.json)
        std::ranges::move(to_record(explanation), std::back_inserter(fields));
    const auto [counters, warnings] = level.generation.close();
    print_warnings(warnings);
    output.write(options.json ? as_json(fields, counters)
                              : to_text(fields) + (options.is_brief ? "" : as_table(counters)));
    if (options.explains && !options.json) output.write(explanation_text(explanation));
    output.finish();
    return Status::success;
}

}  // namespace

Verb load_verb() {
    const auto options = std::make_shared<LoadOptions>();
    return {"load", "Load a level with all that it needs, through the cache",
            "urtext load --game baseoa oa_dm1",
            options->with({{"LEVEL", "", "A map or an XNA model: a file, or with --game a name in the game",
                            &options->target, true},
                           {"--brief", "", "Leave out the table of phases and counters", &options->is_brief},
                           {"--explain", "", "Say why each record was a miss", &options->explains}}),
            [options] { return run_load(*options); }};
}

}  // namespace urtext::cli
