#include "cli/place_table.hpp"
#include "factorio/data/table_text.hpp"
#include "urtext/factorio/trace.hpp"

namespace urtext::cli {
namespace {

struct CliffsOptions : SurfaceFlags {
    std::string area, trace;
    std::string stage = "map";
    std::string resources;
    bool explain = false, craters = false, list_resources = false, isolated = false;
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

Status run_trace(const CliffsOptions& options, const factorio::Surface& surface,
                 const factorio::CliffOptions& how) {
    const std::vector<float> place = parse_list("--trace", options.trace, parse_float, 2);
    const factorio::CliffTrace trace = require_usage(
        trace_cliff(surface, static_cast<double>(place[0]), static_cast<double>(place[1]), how,
                    options.area.empty() ? std::nullopt : std::optional(parse_area(options.area))));
    Output output(options.output);
    output.write(options.json ? to_json(to_record(trace)) + '\n' : describe(trace));
    output.finish();
    return Status::success;
}

Status run_cliffs(const CliffsOptions& options) {
    const bool traces = !options.trace.empty();
    if (std::ranges::count(std::array{options.explain, options.craters, options.list_resources, traces},
                           true) > 1)
        throw UsageError("give only one of --explain, --trace, --craters and --list-resources");
    factorio::CliffOptions how{parse_stage(options.stage), options.jobs};
    how.isolated = options.isolated;
    const factorio::Surface surface = options.seeded_surface();
    if (!options.resources.empty())
        how.resources = require(
            factorio::parse_entities(read_input(options.resources).text(), input_name_of(options.resources)));
    if (traces) return run_trace(options, surface, how);
    const factorio::Area area = parse_area(options.area);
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
            "these are the whole rings of the candidates; factorio entities lists the pieces that stand");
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

}  // namespace

Verb factorio_cliffs_verb() {
    const auto options = std::make_shared<CliffsOptions>();
    return {
        "factorio cliffs", "List the cliffs of an area, or say why they are as they are",
        "urtext factorio cliffs --seed 123456 --area=-256,-256,256,256",
        options->with(
            {{"--area", "X0,Y0,X1,Y1", "In tiles; X1 and Y1 are outside it", &options->area},
             {"--trace", "X,Y",
              "Show all that decided the cell which holds this position; it needs no --area",
              &options->trace},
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

}  // namespace urtext::cli
