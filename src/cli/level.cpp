// The verbs of levels and their cache: load, cache list and cache clear.
#include "urtext/formats/level.hpp"

#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/level_options.hpp"
#include "level/cache/folder.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/level/options.hpp"

namespace urtext::cli {
namespace {

struct LoadOptions : LevelFlags {
    std::string target;
    bool is_brief = false;
};

double rounded(double milliseconds) {
    return std::round(milliseconds * 1000) / 1000;
}

// Each is a line of the table for people.
Record counter_groups(const level::Counters& c) {
    return {{"phases", Record{{"admit_ms", rounded(c.admit_ms)},
                              {"load_ms", rounded(c.load_ms)},
                              {"adopt_ms", rounded(c.adopt_ms)},
                              {"write_ms", rounded(c.write_ms)},
                              {"join_ms", rounded(c.join_ms)}}},
            {"records",
             Record{{"hits", c.hits}, {"misses", c.misses}, {"writes", c.writes}, {"corrupt", c.corrupt}}},
            {"manifest", Record{{"learned", c.learned},
                                {"manifest_matched", c.manifest_matched},
                                {"manifest_removed", c.manifest_removed},
                                {"manifest_written", c.manifest_written}}},
            {"admission", Record{{"allowed", c.allowed},
                                 {"admitted", c.admitted},
                                 {"over_budget", c.over_budget},
                                 {"rejected", c.rejected}}},
            {"replay", Record{{"replayed", c.replayed},
                              {"acquired", c.acquired},
                              {"taken_over", c.taken_over},
                              {"failed", c.failed},
                              {"cancelled", c.cancelled},
                              {"synchronous", c.synchronous}}},
            {"checks", Record{{"decodes_started", c.decodes_started},
                              {"decoded", c.decoded},
                              {"decodes_failed", c.decodes_failed},
                              {"decodes_cancelled", c.decodes_cancelled},
                              {"decodes_over_budget", c.decodes_over_budget}}},
            {"bytes", Record{{"bytes_read", c.bytes_read},
                             {"bytes_inflated", c.bytes_inflated},
                             {"bytes_decoded", c.bytes_decoded}}},
            {"peaks", Record{{"peak_staging_bytes", c.peak_staging_bytes},
                             {"peak_result_bytes", c.peak_result_bytes}}}};
}

std::string as_json(Record fields, const level::Counters& counters) {
    for (const Field& group : counter_groups(counters))
        std::ranges::copy(std::get<Record>(group.value.variant()), std::back_inserter(fields));
    Record kinds;
    for (const auto& [name, kind] : counters.kinds)
        kinds.push_back(
            {name, Record{{"assets", kind.assets}, {"hits", kind.hits}, {"work_ms", rounded(kind.work_ms)}}});
    fields.push_back({"kinds", std::move(kinds)});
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

Status run_load(const LoadOptions& options) {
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

    const Record fields{{"level", level.generation.level()},
                        {"ready_ms", rounded(ready.count())},
                        {"digest", level.generation.digest()},
                        {"warnings", level.warnings().size()}};
    const auto [counters, warnings] = level.generation.close();
    print_warnings(warnings);
    output.write(options.json ? as_json(fields, counters)
                              : to_text(fields) + (options.is_brief ? "" : as_table(counters)));
    output.finish();
    return Status::success;
}

struct CacheFlags : Printing {
    std::string folder;
};

Status run_cache(const CacheFlags& options, bool clears) {
    const std::filesystem::path folder =
        options.folder.empty() ? level::default_cache_folder() : platform::to_path(options.folder);
    if (folder.empty()) throw UsageError("--cache is required, since HOME is not set");
    const std::vector<level::CacheFile> files =
        require(clears ? level::clear_cache(folder) : level::list_cache(folder));
    const auto mebibytes = [](std::uint64_t bytes) { return static_cast<double>(bytes) / level::mebibyte; };
    Output output(options.output);
    std::uint64_t total = 0;
    for (const auto& [path, kind, bytes, used_ns, level, entries] : files) {
        total += bytes;
        if (options.json) {
            Record record{{"path", platform::to_utf8(path)},
                          {"kind", kind},
                          {"bytes", bytes},
                          {"used", used_ns / 1'000'000'000}};
            if (!level.empty()) record.insert(record.end(), {{"level", level}, {"entries", entries}});
            output.write(to_json(record) + '\n');
        } else if (!clears) {
            output.write(fmt::format("{:<8} {:>8.1f} MiB {:>6} entries  {}\n", kind, mebibytes(bytes),
                                     entries,
                                     level.empty() ? "(damaged, or of another release)" : printable(level)));
        }
    }
    if (!options.json)
        output.write(fmt::format("{} files, {:.1f} MiB, {} {}\n", files.size(), mebibytes(total),
                                 clears ? "removed from" : "in", printable(platform::to_utf8(folder))));
    output.finish();
    return Status::success;
}

Verb cache_verb(const std::string& name, const std::string& summary, bool clears) {
    const auto options = std::make_shared<CacheFlags>();
    return {name, summary, "urtext " + name,
            options->with({{"--cache", "DIR", "The cache's folder (default: ~/.cache/urtext/levels)",
                            &options->folder}}),
            [=] { return run_cache(*options, clears); }};
}

}  // namespace

Verb load_verb() {
    const auto options = std::make_shared<LoadOptions>();
    return {
        "load", "Load a level with all that it needs, through the cache", "urtext load --game baseoa oa_dm1",
        options->with({{"LEVEL", "", "A map or an XNA model: a file, or with --game a name in the game",
                        &options->target, true},
                       {"--brief", "", "Leave out the table of phases and counters", &options->is_brief}}),
        [options] { return run_load(*options); }};
}

Verb cache_list_verb() {
    return cache_verb("cache list", "List the level cache, the most recently used first", false);
}

Verb cache_clear_verb() {
    return cache_verb("cache clear", "Empty the level cache", true);
}

}  // namespace urtext::cli
