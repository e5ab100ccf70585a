// urtext factorio decode, eval, cliffs, preview and search.
#include <cmath>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "factorio/data/table_text.hpp"
#include "urtext/core/text.hpp"
#include "urtext/factorio/cliffs.hpp"
#include "urtext/factorio/preview.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::cli {
namespace {

/// A file, "-" for standard input, or the string itself. Prints its warnings.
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
    const std::optional<std::int64_t> seed = parse_integer(text);
    if (!seed || *seed < 0 || *seed > UINT32_MAX)
        throw UsageError(
            fmt::format("{}: found \"{}\", expected a whole number from 0 to {}", option, text, UINT32_MAX));
    return static_cast<std::uint32_t>(*seed);
}

factorio::Stage parse_stage(std::string_view text) {
    return static_cast<factorio::Stage>(choice_among("--stage", text, std::array{"queue", "map", "preview"}));
}

bool is_seed_key(std::string_view key) {
    return key == "seed" || key == "surface_seed";
}

void apply_change(std::string_view change, const factorio::Definitions& definitions,
                  factorio::Settings& settings) {
    const std::size_t equals = change.find('=');
    if (equals == std::string_view::npos)
        throw UsageError(fmt::format("--set: found \"{}\", expected KEY=VALUE", change));
    const std::string_view key = change.substr(0, equals);
    const std::string_view value = change.substr(equals + 1);
    if (is_seed_key(key)) {
        const std::uint32_t seed = parse_seed(key, value);
        settings.surface_seed =
            key == "seed" ? require(definitions.settings(settings.planet, seed)).surface_seed : seed;
        return;
    }
    require_usage(settings.set(key, value));
}

/// The options that say which Factorio surface is meant.
struct SurfaceFlags : Printing {
    std::string planet = "nauvis";
    std::string seed, surface_seed, exchange;
    std::string preset;
    std::string data;
    std::vector<std::string> definition_files;
    std::vector<std::string> changes;
    bool shows_settings = false;
    bool plain = false;
    unsigned jobs = 0;

    /// `own`, followed by these options but for the two seeds.
    std::vector<Argument> with_settings(std::vector<Argument> own) {
        own.insert(
            own.end(),
            {{"--planet", "NAME", "nauvis (the default), vulcanus, or one that --data has", &planet},
             {"--exchange", "STRING|FILE",
              "A map exchange string, or a file with one, for the seed and the settings", &exchange},
             {"--preset", "NAME",
              "One of the game's presets, such as rail-world, ribbon-world, lakes or island", &preset},
             {"--set", "KEY=VALUE",
              "Change a setting, such as control:water:size=2 or cliff_smoothing=0; may be repeated",
              &changes},
             {"--data", "FILE", "Take all definitions from what factorio --dump-data wrote", &data},
             {"--definitions", "FILE",
              "Add or replace definitions: lines of name = expression; may be repeated", &definition_files},
             {"--show-settings", "", "Print the settings in force to standard error", &shows_settings},
             {"--jobs", "N", "Threads to use (default: one per processor)", &jobs}});
        return Printing::with(std::move(own));
    }

    /// `own`, followed by all of them.
    std::vector<Argument> with(std::vector<Argument> own) {
        own.insert(own.end(),
                   {{"--seed", "N", "The map's seed", &seed},
                    {"--surface-seed", "N", "The planet's own seed, which is the map's plus an offset",
                     &surface_seed},
                    {"--plain", "", "Use the plain code, not the tuned; the results are the same", &plain}});
        return with_settings(std::move(own));
    }

    factorio::Definitions definitions() const {
        factorio::Definitions all =
            data.empty()
                ? factorio::Definitions::stock()
                : require(factorio::Definitions::from_dump(read_input(data).text(), input_name_of(data)));
        for (const std::string& file : definition_files)
            all = require(all.with(read_input(file).text(), input_name_of(file)));
        return all;
    }

    /// Prints warnings, and the settings if that was asked for. `map_seed` replaces the one that was given.
    factorio::Settings settings(const factorio::Definitions& definitions,
                                std::optional<std::uint32_t> map_seed = {}) const {
        if (std::ranges::count(std::array{seed, surface_seed, exchange}, "") < 2)
            throw UsageError(
                "give only one of --seed, --surface-seed and --exchange; --set seed=N changes a string's "
                "seed");
        if (!exchange.empty() && !preset.empty())
            throw UsageError("give only one of --exchange and --preset");
        factorio::Settings chosen = require_usage(
            exchange.empty() ? definitions.settings(planet, seed.empty() ? 0 : parse_seed("--seed", seed))
                             : definitions.settings(planet, read_exchange(exchange)));
        if (!preset.empty()) chosen.choose(require_usage(factorio::preset(preset)));
        if (!surface_seed.empty()) chosen.surface_seed = parse_seed("--surface-seed", surface_seed);
        for (const std::string& change : changes) apply_change(change, definitions, chosen);
        if (map_seed) chosen.surface_seed = require(definitions.settings(planet, *map_seed)).surface_seed;
        if (shows_settings)
            std::fputs((json ? to_json(to_record(chosen)) + '\n' : to_text(to_record(chosen))).c_str(),
                       stderr);
        return chosen;
    }

    factorio::Surface seeded_surface() const {
        const auto sets_seed = [](std::string_view change) {
            return is_seed_key(change.substr(0, change.find('=')));
        };
        if (seed.empty() && surface_seed.empty() && exchange.empty() &&
            std::ranges::none_of(changes, sets_seed))
            throw UsageError("give one of --seed, --surface-seed and --exchange");
        const factorio::Definitions all = definitions();
        return require_usage(factorio::Surface::create(all, settings(all), {plain}));
    }
};

struct DecodeOptions : Printing {
    std::string file;
};

Status run_decode(const DecodeOptions& options) {
    const factorio::Exchange exchange = read_exchange(options.file);
    Output output(options.output);
    output.write(options.json ? to_json(exchange.fields) + '\n' : to_indented_json(exchange.fields));
    output.finish();
    return Status::success;
}

struct EvalOptions : SurfaceFlags {
    std::string expression;
};

Status run_eval(const EvalOptions& options) {
    const factorio::Expression expression = require(options.seeded_surface().compile(options.expression));
    Output output(options.output);
    const std::vector<factorio::Point> points =
        require(factorio::parse_points(read_input("-").text(), input_name_of("-")));
    const std::vector<float> values = require_usage(expression.at(points));
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (options.json) {
            output.write(
                to_json({Field{"x", points[i].x}, Field{"y", points[i].y}, Field{"value", values[i]}}) +
                '\n');
        } else {
            // A NaN's sign depends on the instruction set.
            output.write(std::isnan(values[i]) ? "nan\n"
                                               : fmt::format("{:.9g}\n", static_cast<double>(values[i])));
        }
    }
    output.finish();
    return Status::success;
}

struct CliffsOptions : SurfaceFlags {
    std::string area;
    std::string stage = "map";
    std::string resources;
    bool explain = false, craters = false, list_resources = false, isolated = false;
};

/// `x y` and one more column, as TSV under a header or as JSON.
class PlaceTable {
public:
    PlaceTable(Output& output, bool is_json, const char* column)
        : output_(output), is_json_(is_json), column_(column) {}

    /// The header waits for the first row or for this, so that a refusal leaves no empty table.
    void ensure_header() {
        if (!std::exchange(has_header_, true) && !is_json_) output_.write(fmt::format("x\ty\t{}\n", column_));
    }

    void add(double x, double y, std::string_view word) {
        ensure_header();
        if (!is_json_) return output_.write(fmt::format("{}\t{}\t{}\n", x, y, printable(word)));
        Record record{Field{"x", x}, Field{"y", y}};
        record.push_back({column_, word});
        output_.write(to_json(record) + '\n');
    }

    void add(std::span<const factorio::Cliff> cliffs) {
        for (const factorio::Cliff& cliff : cliffs) add(cliff.x, cliff.y, name_of(cliff.orientation));
    }

private:
    Output& output_;
    bool is_json_;
    const char* column_;
    bool has_header_ = false;
};

void print_explanation(const factorio::CliffExplanation& counts, bool is_json, Output& output) {
    Record record{Field{"chunks", counts.chunks},
                  Field{"edges", counts.edges},
                  Field{"below_zero", counts.below_zero},
                  Field{"below_first_level", counts.below_first_level},
                  Field{"between_levels", counts.between_levels},
                  Field{"closed_by_cliffiness", counts.closed_by_cliffiness},
                  Field{"cleared_by_repair", counts.cleared_by_repair},
                  Field{"crossed", counts.crossed},
                  Field{"cliffs_queued", counts.queued},
                  Field{"cliffs_on_preview", counts.on_preview},
                  Field{"cliffs_on_map", counts.on_map}};
    List gates;
    std::string table = counts.gates.empty() ? "" : "\n    closed      alone  gate of the cliffiness\n";
    for (const factorio::CliffinessGate& gate : counts.gates) {
        gates.emplace_back(Record{Field{"expression", gate.expression}, Field{"closed", gate.closed},
                                  Field{"closed_alone", gate.closed_alone}});
        table += fmt::format("{:10} {:10}  {}\n", gate.closed, gate.closed_alone, printable(gate.expression));
    }
    if (counts.is_threshold_nan)
        table = "\nThe threshold of the cliffiness is NaN, so no gate is at fault.\n";
    if (is_json) {
        record.push_back({"gates", std::move(gates)});
        record.push_back({"threshold_is_nan", counts.is_threshold_nan});
    }
    output.write(is_json ? to_json(record) + '\n' : to_text(record) + table);
    if (counts.chunks == 0)
        print_message(
            "no edge was looked at: the area is empty, the planet has no cliff, or its cliff control has "
            "size 0");
}

/// The result of `work(sink)`, whose progress is off the terminal again before anything is printed.
auto with_progress(const char* activity, const auto& work) {
    Progress progress(activity);
    return require_usage(work([&](std::uint64_t done, std::uint64_t total) { progress.show(done, total); }));
}

Status run_cliffs(const CliffsOptions& options) {
    if (std::ranges::count(std::array{options.explain, options.craters, options.list_resources}, true) > 1)
        throw UsageError("give only one of --explain, --craters and --list-resources");
    const std::vector<std::int32_t> edges = parse_list("--area", options.area, parse_word, 4);
    const factorio::Area area{edges[0], edges[1], edges[2], edges[3]};
    factorio::CliffOptions how{parse_stage(options.stage), options.jobs};
    how.isolated = options.isolated;
    const factorio::Surface surface = options.seeded_surface();
    if (!options.resources.empty())
        how.resources = require(
            factorio::parse_entities(read_input(options.resources).text(), input_name_of(options.resources)));
    Output output(options.output);

    PlaceTable table(output, options.json, options.list_resources ? "name" : "orientation");
    if (options.explain) {
        const auto explain = [&](const factorio::ProgressSink& sink) {
            how.progress = sink;
            return explain_cliffs(surface, area, how);
        };
        print_explanation(with_progress("explaining", explain), options.json, output);
    } else if (options.list_resources) {
        const std::vector<factorio::Entity> resources = with_progress(
            "chunks", [&](const auto& sink) { return find_resources(surface, area, options.jobs, sink); });
        for (const factorio::Entity& resource : resources) table.add(resource.x, resource.y, resource.name);
    } else if (options.craters) {
        const std::vector<factorio::Entity> centres = with_progress("chunks", [&](const auto& sink) {
            return find_crater_candidates(surface, area, options.jobs, sink);
        });
        for (const factorio::Entity& centre : centres) table.add(factorio::crater_ring(centre.x, centre.y));
        print_message(
            "these are the whole rings of the candidates; which craters and pieces the game keeps is not "
            "known");
    } else {
        Progress progress("rows of tiles");
        require_usage(stream_cliffs(surface, area, how,
                                    [&](std::span<const factorio::Cliff> cliffs, std::int32_t y_reached) {
                                        table.add(cliffs);
                                        progress.show(y_reached - area.y0, area.y1 - area.y0);
                                        return true;
                                    }));
    }
    if (!options.explain) table.ensure_header();
    output.finish();
    return Status::success;
}

struct PreviewFlags : SurfaceFlags {
    unsigned size = 1024;
    std::string centre = "0,0";
    std::string layers;
    bool isolated = factorio::PreviewOptions().isolated;
};

factorio::Area square_around(const PreviewFlags& options) {
    constexpr unsigned largest = 16384;
    if (options.size < 1 || options.size > largest)
        throw UsageError(fmt::format("--size: found {}, expected 1 to {}", options.size, largest));
    const std::vector<std::int32_t> centre = parse_list("--center", options.centre, parse_word, 2);
    const auto size = static_cast<std::int32_t>(options.size);
    // What lies beyond this is refused by the library, and must not overflow first.
    const auto start = [&](std::int32_t middle) {
        return std::clamp(middle, -(1 << 30), 1 << 30) - size / 2;
    };
    return {start(centre[0]), start(centre[1]), start(centre[0]) + size, start(centre[1]) + size};
}

factorio::PreviewOptions chosen_layers(std::string layers) {
    if (layers.empty()) return {};
    std::ranges::replace(layers, ',', ' ');
    std::array<bool, 3> is_drawn{};
    for (const std::string_view layer : split_words(layers))
        is_drawn[choice_among("--layers", layer, std::array{"terrain", "cliffs", "resources"})] = true;
    return {is_drawn[0], is_drawn[1], is_drawn[2]};
}

Status run_preview(const PreviewFlags& options) {
    const factorio::Area area = square_around(options);
    factorio::PreviewOptions how = chosen_layers(options.layers);
    how.jobs = options.jobs;
    how.isolated = options.isolated;
    const factorio::Surface surface = options.seeded_surface();
    ImageOutput output(options.output);
    output.write(with_progress("drawing", [&](const factorio::ProgressSink& sink) {
        how.progress = sink;
        return draw_preview(surface, area, how);
    }));
    return Status::success;
}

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
    if (is_json) return to_json({Field{"seed", hit.seed}, Field{"measured", to_list(hit.measured)}}) + '\n';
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
    const factorio::Settings settings = options.settings(definitions, 0);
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

Verb factorio_decode_verb() {
    const auto options = std::make_shared<DecodeOptions>();
    return {"factorio decode", "Print a map exchange string as JSON", "urtext factorio decode my-map.txt",
            options->with({{"FILE", "", "A file with the string, - for standard input, or the string itself",
                            &options->file, true}}),
            [options] { return run_decode(*options); }};
}

Verb factorio_eval_verb() {
    const auto options = std::make_shared<EvalOptions>();
    return {"factorio eval", "Evaluate a noise expression at the \"x y\" lines of standard input",
            "echo 100 -250 | urtext factorio eval --seed 123456 'max(elevation, 0) * moisture'",
            options->with(
                {{"EXPRESSION", "", "In the game's language; write -- before one that starts with a minus",
                  &options->expression, true, Use::other}}),
            [options] { return run_eval(*options); }};
}

Verb factorio_cliffs_verb() {
    const auto options = std::make_shared<CliffsOptions>();
    return {
        "factorio cliffs", "List the cliffs of an area, or say why there are none",
        "urtext factorio cliffs --seed 123456 --area=-256,-256,256,256",
        options->with(
            {{"--area", "X0,Y0,X1,Y1", "In tiles; X1 and Y1 are outside it", &options->area, true},
             {"--stage", "STAGE",
              "map (the default): as in the game; preview: as on its preview; queue: before collisions "
              "remove any",
              &options->stage},
             {"--resources", "FILE",
              "The resources that stand there, as lines of x y name, in place of those that Urtext places",
              &options->resources},
             {"--isolated", "", "As in a game that has generated only the chunks that touch the area",
              &options->isolated},
             {"--explain", "", "Count the possible cliffs that each condition of the generator prevents",
              &options->explain},
             {"--craters", "", "List the eight pieces of each place where the game tries a crater",
              &options->craters},
             {"--list-resources", "", "List the resources that Urtext places", &options->list_resources}}),
        [options] { return run_cliffs(*options); }};
}

Verb factorio_preview_verb() {
    const auto options = std::make_shared<PreviewFlags>();
    return {"factorio preview", "Draw a map as the game's preview does, a pixel for each tile",
            "urtext factorio preview --planet vulcanus --seed 123456 -o vulcanus.png",
            options->with(
                {{"-o,--output", "FILE", "The image, .png or .ppm", &options->output, true, Use::output},
                 {"--size", "N", "The image's width and height (default: 1024)", &options->size},
                 {"--center", "X,Y", "The tile in its middle (default: 0,0)", &options->centre},
                 {"--layers", "LIST",
                  "Some of terrain,cliffs,resources (default: all that are modelled on the planet)",
                  &options->layers},
                 {"--isolated,!--no-isolated", "",
                  "Leave out the cliffs that reach beyond the image's chunks, as the game's preview does "
                  "(the default); or draw them, so that images join up",
                  &options->isolated}}),
            [options] { return run_preview(*options); }};
}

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
