// urtext factorio search.
#include "cli/surface_flags.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::cli {
namespace {

struct SearchFlags : SurfaceFlags {
    std::string seeds;
    std::vector<std::string> conditions;
    std::string shard = "1/1";
    std::string centre = "0,0";
    std::string stage = "map";
    unsigned radius = 256, step = 1, limit = 0;
};

/// False if this shard has no seed.
bool choose_seeds(const SearchFlags& options, factorio::Search& search) {
    const std::string_view range = options.seeds;
    const std::size_t first_end = std::min(range.find_first_of(".-"), range.size());
    const std::size_t last_start =
        first_end == range.size() ? 0 : first_end + (range.substr(first_end).starts_with("..") ? 2 : 1);
    const std::uint32_t first = parse_seed("--seeds", range.substr(0, first_end));
    search.last_seed = parse_seed("--seeds", range.substr(last_start));
    if (first > search.last_seed ||
        (range.find('.') != std::string_view::npos && range.find("..") == std::string_view::npos))
        throw UsageError(fmt::format("--seeds: found \"{}\", expected FIRST..LAST", range));

    const std::size_t slash = options.shard.find('/');
    const std::int64_t index = parse_integer(options.shard.substr(0, slash)).value_or(-1);
    const std::int64_t count =
        slash == std::string::npos ? 0 : parse_integer(options.shard.substr(slash + 1)).value_or(0);
    if (count < 1 || count > UINT32_MAX || index < 0 || index > count)
        throw UsageError(fmt::format(
            "--shard: found \"{}\", expected I/N with I from 1 to N, or from 0 to N - 1", options.shard));
    // Shard N is shard 0, so a scheduler may count from either.
    const std::int64_t start = first + index % count;
    search.first_seed = static_cast<std::uint32_t>(start);
    search.stride = static_cast<std::uint32_t>(count);
    return start <= search.last_seed;
}

std::string line_for(const factorio::SeedResult& hit, bool is_json) {
    if (is_json) return to_json(to_record(hit)) + '\n';
    std::string line = std::to_string(hit.seed);
    for (const double value : hit.measured) line += fmt::format("\t{:.9g}", value);
    return line + '\n';
}

Status run_search(const SearchFlags& options) {
    const auto small = [](unsigned value) {
        return static_cast<std::int32_t>(std::min<unsigned>(value, INT32_MAX));
    };
    const std::vector<std::int32_t> centre = parse_list("--center", options.centre, parse_word, 2);
    factorio::Search search{.center_x = centre[0],
                            .center_y = centre[1],
                            .step = small(options.step),
                            .stage = parse_stage(options.stage),
                            .jobs = options.jobs};
    const bool has_seeds = choose_seeds(options, search);
    for (const std::string& text : options.conditions)
        search.conditions.push_back(require_usage(factorio::parse_condition(text, small(options.radius))));
    const factorio::Definitions definitions = options.definitions();
    factorio::Choices choices = options.choices();
    choices.changes.emplace_back("seed", "0");
    const factorio::Settings settings = options.settings(definitions, choices);
    Output output(options.output, Output::Kind::lines);

    const std::uint64_t total = std::uint64_t{search.last_seed - search.first_seed} / search.stride + 1;
    std::uint64_t done = 0;
    std::uint64_t hits = 0;
    Progress progress("seeds");
    const auto take = [&](const factorio::SeedResult& result) {
        if (result.is_hit) {
            output.write(line_for(result, options.json));
            output.flush();
            ++hits;
        }
        progress.show(++done, total);
        return options.limit == 0 || hits < options.limit;
    };
    if (has_seeds) require_usage(search_seeds(definitions, settings, search, take));
    output.finish();
    return hits > 0 ? Status::success : Status::problems;
}

}  // namespace

Verb factorio_search_verb() {
    const auto options = std::make_shared<SearchFlags>();
    return {
        "factorio search", "Find the map seeds that meet conditions",
        R"(urtext factorio search --seeds 0..9999 --where 'cliffs == 0 within 300' --where 'water < 2%'

A condition is a measure, a comparison, a number, and perhaps "within" and a radius. The measures:
  cliffs              how many
  water               the share of tiles that are water or lava
  min(E), max(E), mean(E)   of an expression, over the tiles
  share(E)            of tiles where it is above 0
Only tiles on the map count. Each hit is a line, in the order of the seeds:
the seed, and what each condition measured. Without a hit the exit status is 1.)",
        options->with_settings(
            {{"--seeds", "FIRST..LAST", "The map seeds to try, both ends included", &options->seeds, true},
             {"--where", "CONDITION",
              "What a hit must meet; may be repeated, and the cheapest should come first",
              &options->conditions, true},
             {"--radius", "N", "In tiles, for a condition that names none (default: 256)", &options->radius},
             {"--center", "X,Y", "The centre of the conditions' circles (default: 0,0)", &options->centre},
             {"--step", "N", "Measure every Nth tile each way: 1 (the default), 2, 4, 8, 16 or 32",
              &options->step},
             {"--stage", "STAGE",
              "Which cliffs count: map (the default), preview, or queue, which is the fastest",
              &options->stage},
             {"--shard", "I/N", "Try only every Nth seed. I runs from 1 to N, or from 0 to N - 1",
              &options->shard},
             {"--limit", "N", "Stop after so many hits", &options->limit}}),
        [options] { return run_search(*options); }};
}

}  // namespace urtext::cli
