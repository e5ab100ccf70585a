#include "cli/choice.hpp"
#include "cli/factorio_options.hpp"
#include "cli/number_list.hpp"
#include "cli/picture_output.hpp"
#include "urtext/factorio/preview.hpp"

namespace urtext::cli {
namespace {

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

Image draw_with_progress(const factorio::Surface& surface, const factorio::Area& area,
                         factorio::PreviewOptions how) {
    Progress progress("drawing");
    how.progress = shown_on(progress);
    return require_usage(draw_preview(surface, area, how));
}

Status run_preview(const PreviewFlags& options) {
    const factorio::Area area = square_around(options);
    factorio::PreviewOptions how = chosen_layers(options.layers);
    how.jobs = options.jobs;
    how.isolated = options.isolated;
    const factorio::Surface surface = options.seeded_surface();
    PictureOutput output(options.output);
    output.write(draw_with_progress(surface, area, how));
    return Status::success;
}

}  // namespace

Verb factorio_preview_verb() {
    const auto options = std::make_shared<PreviewFlags>();
    return {"factorio preview", "Draw a map as the game's preview does, a pixel for each tile",
            "urtext factorio preview --planet vulcanus --seed 123456 -o vulcanus.png",
            options->with(
                {{"-o,--output", "FILE", "The picture, .png or .ppm", &options->output, true, Use::output},
                 {"--size", "N", "Its width and height (default: 1024)", &options->size},
                 {"--center", "X,Y", "The tile in its middle (default: 0,0)", &options->centre},
                 {"--layers", "LIST",
                  "Some of terrain,cliffs,resources (default: all that are modelled on the planet)",
                  &options->layers},
                 {"--isolated,!--no-isolated", "",
                  "Leave out the cliffs that reach beyond the picture's chunks, as the game's preview does "
                  "(the default); or draw them, so that pictures join up",
                  &options->isolated}}),
            [options] { return run_preview(*options); }};
}

}  // namespace urtext::cli
