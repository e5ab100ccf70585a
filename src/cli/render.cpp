#include <cmath>

#include "cli/common.hpp"
#include "cli/picture_options.hpp"
#include "cli/picture_output.hpp"
#include "urtext/draw/subject.hpp"

namespace urtext::cli {
namespace {

struct RenderOptions : Common {
    std::vector<std::string> targets;
    std::string size = "1280x720";
    std::string background = "100,149,237";
    std::string eye, at, fov, focus, rotation = "0,0,0", time = "0";
    draw::SubjectOptions subject;
};

#ifdef URTEXT_OPENGL

Vec3 parse_vector(std::string_view option, const std::string& text) {
    const std::vector<float> parts = parse_list(option, text, parse_float, 3);
    return {parts[0], parts[1], parts[2]};
}

draw::Camera camera_for(const RenderOptions& options, draw::Camera camera) {
    if (!options.focus.empty()) {
        const std::vector<float> sphere = parse_list("--focus", options.focus, parse_float, 4);
        camera = draw::Camera::focused_on({sphere[0], sphere[1], sphere[2]}, sphere[3], camera.up);
    }
    if (!options.eye.empty()) {
        const Vec3 eye = parse_vector("--eye", options.eye);
        camera.far_plane +=
            std::hypot(eye[0] - camera.eye[0], eye[1] - camera.eye[1], eye[2] - camera.eye[2]);
        camera.near_plane = std::min(camera.near_plane, camera.far_plane / 4096);
        camera.eye = eye;
    }
    if (!options.at.empty()) camera.at = parse_vector("--at", options.at);
    if (!options.fov.empty()) camera.field_of_view = parse_list("--fov", options.fov, parse_float, 1)[0];
    return camera;
}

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

Status run_render(RenderOptions options) {
    const Rgba background = parse_color("--background", options.background);
    Sheet sheet(parse_size(options.size), options.targets.size(), background);
    options.subject.rotation = parse_vector("--rotate", options.rotation);
    const auto seconds = static_cast<double>(parse_list("--time", options.time, parse_float, 1)[0]);
    camera_for(options, {});
    const Game game = options.mount();
    PictureOutput output(options.output, options.inputs(game, options.targets));
    const draw::Context context = require(draw::Context::create());
    const draw::RenderTarget view =
        require_usage(draw::RenderTarget::create(context, sheet.view_width(), sheet.view_height()));

    std::vector<Record> records;
    std::vector<Error> failures;
    for (std::size_t i = 0; i < options.targets.size(); ++i) {
        view.clear(background);
        const Result<draw::Drawn> drawn =
            draw::Subject::load(context, game, options.targets[i], options.subject)
                .and_then([&](const auto& subject) {
                    print_warnings(subject->warnings());
                    return subject->draw(view, camera_for(options, subject->default_camera()), seconds);
                });
        if (!drawn && drawn.error().code == ErrorCode::invalid_argument)
            throw UsageError(describe(drawn.error()));
        if (!drawn) {
            failures.push_back(drawn.error());
            continue;
        }
        Record record{Field{"target", options.targets[i]}, Field{"parts", drawn->parts},
                      Field{"triangles", drawn->triangles}};
        if (!drawn->techniques.empty()) record.push_back({"techniques", to_list(drawn->techniques)});
        sheet.place(i, view.read(), record);
        records.push_back(std::move(record));
    }
    if (!records.empty()) output.write(sheet.finish());
    Printing{.json = options.json}.print(records);
    return report_failures(failures, options.targets.size());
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
    return {"render", "Draw models or levels, side by side in one picture",
            "urtext render --game Content Models/Car -o car.png",
            options->with(
                {{"TARGET", "", "A model or a level", &options->targets, true},
                 {"-o,--output", "FILE", "The picture, .png or .ppm", &options->output, true},
                 {"--size", "WxH", "Of the whole picture (default: 1280x720)", &options->size},
                 {"--background", "R,G,B", "(default: 100,149,237)", &options->background},
                 {"--focus", "X,Y,Z,R", "Frame this sphere", &options->focus},
                 {"--eye", "X,Y,Z", "Where the camera is", &options->eye},
                 {"--at", "X,Y,Z", "What it looks at", &options->at},
                 {"--fov", "DEGREES", "Its vertical field of view", &options->fov},
                 {"--time", "SECONDS", "For what moves (default: 0)", &options->time},
                 {"--rotate", "X,Y,Z", "XNA: turn the model by these degrees about each axis",
                  &options->rotation},
                 {"--technique", "NAME", "XNA: of the compiled effects", &options->subject.technique},
                 {"--technique-digits", "",
                  "XNA: take techniques from the digits that end a mesh's name, as the Racing Game does",
                  &options->subject.technique_from_mesh_name},
                 {"--param", "NAME=VALUE",
                  "XNA: numbers, a matrix such as ViewProjection, or for a texture R,G,B,A or a name; may be "
                  "repeated",
                  &options->subject.parameters},
                 {"--exact-filtering", "", "XNA: filter textures in floating point",
                  &options->subject.exact_filtering}}),
            [options] { return run_render(*options); }};
}

}  // namespace urtext::cli
