#include <cmath>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/view.hpp"
#include "urtext/formats/scene.hpp"

namespace urtext::cli {
namespace {

struct RenderOptions : Common {
    std::vector<std::string> targets;
    ViewFlags view;
};

#ifdef URTEXT_OPENGL

/// Views side by side, in rows.
class Sheet {
public:
    Sheet(std::array<std::int32_t, 2> size, std::size_t views, Rgba background)
        : size_(size),
          columns_(static_cast<std::int32_t>(std::ceil(std::sqrt(static_cast<double>(views))))),
          rows_((static_cast<std::int32_t>(views) + columns_ - 1) / columns_),
          background_(background),
          pixels_(std::size_t{1} * size[0] * size[1], background) {}

    std::int32_t view_width() const { return size_[0] / columns_; }
    std::int32_t view_height() const { return size_[1] / rows_; }

    /// Adds its changed pixels and the range of their luminance to `record`.
    void place(std::size_t index, const Image& view, Record& record) {
        const std::size_t corner = index / columns_ * view.height * size_[0] + index % columns_ * view.width;
        std::size_t changed = 0;
        int darkest = 3 * 255;
        int brightest = 0;
        for (std::size_t i = 0; i < view.pixels.size(); ++i) {
            const Rgba pixel{view.pixels[i][0], view.pixels[i][1], view.pixels[i][2], 255};
            pixels_[corner + i / view.width * size_[0] + i % view.width] = pixel;
            if (pixel == background_) continue;
            ++changed;
            darkest = std::min(darkest, pixel[0] + pixel[1] + pixel[2]);
            brightest = std::max(brightest, pixel[0] + pixel[1] + pixel[2]);
        }
        record.push_back({"changed_pixels", changed});
        record.push_back({"luminance_range", std::max(brightest - darkest, 0)});
    }

    Image finish() { return {size_[0], size_[1], std::move(pixels_)}; }

private:
    std::array<std::int32_t, 2> size_;
    std::int32_t columns_, rows_;
    Rgba background_;
    std::vector<Rgba> pixels_;
};

Status run_render(const RenderOptions& options) {
    options.view.frame_from({});
    const Game game = options.mount();
    const draw::SubjectOptions subject_options = options.view.subject_options(game, options.jobs);
    std::vector<Error> failures;
    const std::vector<Resolved> targets = options.resolve_each(
        game, options.targets, {.patterns = ResolveOptions::Patterns::drawable}, failures);
    if (targets.empty()) return report_failures(failures, failures.size());
    const Result<Target> first = game.open(targets[0]);
    const Rgba background = options.view.background_for(first && (is_level(*first) || is_demo(*first)));
    Sheet sheet(parse_size(options.view.size), targets.size(), background);
    ImageOutput output(options.output);
    const draw::Context context = require(draw::Context::create());
    const draw::RenderTarget view =
        require_usage(draw::RenderTarget::create(context, sheet.view_width(), sheet.view_height()));

    std::vector<Record> records;
    Progress progress("drawing");
    for (std::size_t i = 0; i < targets.size(); ++i) {
        progress.show(i, targets.size());
        view.clear(background);
        const Result<draw::Drawn> drawn =
            (i == 0 ? first : game.open(targets[i]))
                .and_then([&](const Target& target) {
                    return draw::Subject::load(context, target, subject_options);
                })
                .and_then([&](const auto& subject) {
                    print_warnings(subject->warnings());
                    return subject->draw(view, options.view.first_frame_of(*subject));
                });
        if (!drawn && drawn.error().code == ErrorCode::invalid_argument && options.view.may_misfit())
            throw UsageError(describe(drawn.error()));
        if (!drawn) {
            failures.push_back(drawn.error());
            continue;
        }
        Record record{Field{"target", targets[i].word}, Field{"parts", drawn->parts},
                      Field{"triangles", drawn->triangles}};
        if (!drawn->techniques.empty()) record.push_back({"techniques", to_list(drawn->techniques)});
        sheet.place(i, view.read(), record);
        records.push_back(std::move(record));
    }
    if (!records.empty()) output.write(sheet.finish());
    Printing{.json = options.json}.print(records);
    return report_failures(failures, records.size() + failures.size());
}

#else

Status run_render(const RenderOptions& /*options*/) {
    throw Abort{Error{ErrorCode::unsupported, Place{},
                      "this urtext was built without OpenGL; build it with -DURTEXT_OPENGL=ON"}};
}

#endif

}  // namespace

Verb render_verb() {
    const auto options = std::make_shared<RenderOptions>();
    return {"render", "Draw models, levels, demos or effects, side by side in one image",
            "urtext render --game baseoa oa_dm1 -o oa_dm1.png",
            options->with(options->view.with(
                {{"TARGET", "",
                  "A model, a level, a demo or an XNA effect; with --game also a pattern or a player",
                  &options->targets, true},
                 {"-o,--output", "FILE", "The image, .png or .ppm", &options->output, true, Use::output},
                 options->module_argument()})),
            [options] { return run_render(*options); }};
}

}  // namespace urtext::cli
