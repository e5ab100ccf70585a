#include <cmath>

#include "cli/surface_flags.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::cli {
namespace {

struct PreviewFlags : SurfaceFlags {
    unsigned size = 1024;
    std::string centre = "0,0";
    std::string layers, scale = "1", expression, range;
    bool on_lattice = false, has_legend = true;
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

factorio::PreviewOptions chosen_layers(std::string layers, bool has_expression) {
    if (layers.empty() && !has_expression) return {};
    std::ranges::replace(layers, ',', ' ');
    std::array<bool, 3> is_drawn{};
    for (const std::string_view layer : split_words(layers))
        is_drawn[choice_among("--layers", layer, std::array{"terrain", "cliffs", "resources"})] = true;
    if (has_expression && is_drawn[0])
        throw UsageError("--layers: the expression takes the place of the terrain");
    return {is_drawn[0], is_drawn[1], is_drawn[2]};
}

Status run_preview(const PreviewFlags& options) {
    factorio::ExpressionLayer layer{options.expression, std::nullopt, options.on_lattice, options.has_legend};
    if (!options.range.empty())
        std::ranges::copy(parse_list("--range", options.range, parse_float, 2),
                          layer.range.emplace().begin());
    if (layer.expression.empty() && (layer.range || layer.on_lattice))
        throw UsageError("--range and --lattice need --expression");
    factorio::PreviewOptions how = chosen_layers(options.layers, !layer.expression.empty());
    choose_scale(options.scale, how);
    how.jobs = options.jobs;
    how.isolated = options.isolated;
    const factorio::Area area = square_around(options, how);
    const factorio::Surface surface = options.seeded_surface();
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
    return Status::success;
}

}  // namespace

Verb factorio_preview_verb() {
    const auto options = std::make_shared<PreviewFlags>();
    return {
        "factorio preview", "Draw a map as the game's preview does, or a noise expression",
        "urtext factorio preview --planet vulcanus --seed 123456 -o vulcanus.png",
        options->with(
            {{"-o,--output", "FILE", "The image, .png or .ppm", &options->output, true, Use::output},
             {"--size", "N", "The image's width and height (default: 1024)", &options->size},
             {"--center", "X,Y", "The tile in its middle (default: 0,0)", &options->centre},
             {"--layers", "LIST",
              "Some of terrain,cliffs,resources (default: all that are modelled on the planet)",
              &options->layers},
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
              "Leave out the cliffs that reach beyond the image's chunks, as the game's preview does "
              "(the default); or draw them, so that images join up",
              &options->isolated}}),
        [options] { return run_preview(*options); }};
}

}  // namespace urtext::cli
