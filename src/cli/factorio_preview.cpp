#include <cmath>

#include "cli/surface_flags.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::cli {
namespace {

struct PreviewFlags : SurfaceFlags {
    unsigned size = 1024;
    std::string centre = "0,0";
    std::string layers, scale = "1", expression, range;
    bool on_lattice = false, has_legend = true, quantities = false;
    bool isolated = factorio::PreviewOptions().isolated;
};

void choose_scale(const std::string& text, factorio::PreviewOptions& how) {
    const float scale = parse_list("--scale", text, parse_float, 1)[0];
    const float whole = scale < 1 ? 1 / scale : scale;
    if (!(whole >= 1 && whole <= 64) || whole != std::floor(whole))
        throw UsageError(fmt::format(
            "--scale: found {}, expected a whole number up to 64, or its inverse such as 0.25", text));
    (scale < 1 ? how.pixels_per_tile : how.tiles_per_pixel) = static_cast<std::int32_t>(whole);
}

factorio::Area square_around(const PreviewFlags& options, const factorio::PreviewOptions& how) {
    constexpr unsigned largest = 16384;
    if (options.size < 1 || options.size > largest)
        throw UsageError(fmt::format("--size: found {}, expected 1 to {}", options.size, largest));
    const std::vector<std::int32_t> centre = parse_list("--center", options.centre, parse_word, 2);
    if (options.size % how.pixels_per_tile != 0)
        throw UsageError(fmt::format("--size: found {}, expected a multiple of {} at this scale",
                                     options.size, how.pixels_per_tile));
    const std::int32_t size =
        static_cast<std::int32_t>(options.size) / how.pixels_per_tile * how.tiles_per_pixel;
    // What lies beyond this is refused by the library, and must not overflow first.
    const auto start = [&](std::int32_t middle) {
        return std::clamp(middle, -(1 << 30), 1 << 30) - size / 2;
    };
    return {start(centre[0]), start(centre[1]), start(centre[0]) + size, start(centre[1]) + size};
}

factorio::PreviewOptions chosen_layers(std::string_view layers, bool has_expression) {
    if (layers.empty() && !has_expression) return {};
    factorio::PreviewOptions how{false, false, false};
    for (const std::string_view layer : split_list(layers)) {
        constexpr std::array names{"terrain", "cliffs", "resources", "trees", "rocks", "enemies", "all"};
        const std::array is_drawn{&how.terrain, &how.cliffs, &*how.resources,
                                  &how.trees,   &how.rocks,  &how.enemies};
        const std::size_t chosen = choice_among("--layers", layer, names);
        if (has_expression && chosen == 0)
            throw UsageError("--layers: the expression takes the place of the terrain");
        for (std::size_t i = 0; i < is_drawn.size(); ++i)
            *is_drawn[i] |= chosen == i || chosen == is_drawn.size();
    }
    return how;
}

void print_quantities(const std::vector<factorio::Quantity>& quantities, bool is_json) {
    Output output("");
    if (!is_json) output.write("name\tcount\tamount\n");
    for (const factorio::Quantity& one : quantities) {
        const std::string amount =
            one.kind == factorio::EntityKind::resource ? std::to_string(one.amount) : "-";
        output.write(is_json ? to_json(to_record(one)) + '\n'
                             : fmt::format("{}\t{}\t{}\n", printable(one.name), one.count, amount));
    }
    output.finish();
}

void draw_picture(const PreviewFlags& options, const factorio::Surface& surface, const factorio::Area& area,
                  const factorio::ExpressionLayer& layer, factorio::PreviewOptions how) {
    ImageOutput output(options.output);
    const factorio::ExpressionPicture picture =
        with_progress("drawing", [&](const factorio::ProgressSink& sink) {
            how.progress = sink;
            if (!layer.expression.empty()) return draw_expression(surface, area, layer, how);
            return draw_preview(surface, area, how).map([](Image image) {
                return factorio::ExpressionPicture{std::move(image)};
            });
        });
    output.write(picture.image);
    if (!layer.expression.empty())
        Printing{.json = options.json}.print(
            {Record{Field{"low", picture.range[0]}, Field{"high", picture.range[1]}}});
}

Status run_preview(const PreviewFlags& options) {
    factorio::ExpressionLayer layer{options.expression, std::nullopt, options.on_lattice, options.has_legend};
    if (!options.range.empty())
        std::ranges::copy(parse_list("--range", options.range, parse_float, 2),
                          layer.range.emplace().begin());
    if (layer.expression.empty() && (layer.range || layer.on_lattice))
        throw UsageError("--range and --lattice need --expression");
    if (options.output.empty() && !options.quantities) throw UsageError("--output is required");
    if (options.quantities && !layer.expression.empty())
        throw UsageError("give only one of --expression and --quantities");
    factorio::PreviewOptions how = chosen_layers(options.layers, !layer.expression.empty());
    choose_scale(options.scale, how);
    how.jobs = options.jobs;
    how.isolated = options.isolated;
    const factorio::Area area = square_around(options, how);
    const factorio::Surface surface = options.seeded_surface();
    if (!options.output.empty()) draw_picture(options, surface, area, layer, how);
    if (!options.quantities) return Status::success;
    if (options.layers.empty()) how.trees = how.rocks = how.enemies = true;
    const auto count = [&](const factorio::ProgressSink& sink) {
        how.progress = sink;
        return count_on_preview(surface, area, how);
    };
    print_quantities(with_progress("counting", count), options.json);
    return Status::success;
}

}  // namespace

Verb factorio_preview_verb() {
    const auto options = std::make_shared<PreviewFlags>();
    return {
        "factorio preview", "Draw a map as the game's preview does, or a noise expression",
        "urtext factorio preview --planet vulcanus --seed 123456 --layers all -o vulcanus.png",
        options->with(
            {{"-o,--output", "FILE", "The image, .png or .ppm", &options->output, false, Use::output},
             {"--size", "N", "The image's width and height (default: 1024)", &options->size},
             {"--center", "X,Y", "The tile in its middle (default: 0,0)", &options->centre},
             {"--layers", "LIST",
              "all, or some of terrain,cliffs,resources,trees,rocks,enemies (default: the first three)",
              &options->layers},
             {"--quantities", "", "Count the entities of --layers, by default of all; it needs no -o",
              &options->quantities},
             {"--scale", "N", "Tiles to a pixel: 1 (the default) to 64, or 0.5, 0.25 and so on to enlarge",
              &options->scale},
             {"--expression", "EXPRESSION", "Draw its values in place of the terrain, under any --layers",
              &options->expression},
             {"--range", "LOW,HIGH",
              "The values at the ends of its colours (default: the least and the greatest)", &options->range},
             {"--lattice", "", "Sample it as cliffs do", &options->on_lattice},
             {"--legend,!--no-legend", "", "Add rows below with its colours and their values (the default)",
              &options->has_legend},
             {"--isolated,!--no-isolated", "",
              "Leave out the cliffs and entities that reach beyond the image's chunks, as the game's preview "
              "does "
              "(the default); or draw them, so that images join up",
              &options->isolated}}),
        [options] { return run_preview(*options); }};
}

}  // namespace urtext::cli
