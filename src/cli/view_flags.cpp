#include <cmath>

#include <fmt/format.h>

#include "cli/options.hpp"
#include "cli/view.hpp"
#include "core/c_numbers.hpp"
#include "core/portable_math.hpp"
#include "core/typed_text.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {

std::vector<Argument> ViewFlags::with(std::vector<Argument> own) {
    own.insert(
        own.end(),
        {{"--size", "WxH", "The size of the whole image (default: 1280x720)", &size},
         {"--eye", "X,Y,Z", "Where the camera is", &eye},
         {"--at", "X,Y,Z", "The point that the camera looks at", &at},
         {"--fov", "DEGREES", "The vertical field of view", &fov},
         {"--time", "SECONDS", "The moment to show of animations, materials and demos (default: 0)", &time},
         {"--animation", "NAME|FILE", "One of the model's animations, or an .md5anim file", &animation},
         {"--collision", "", "Show collision in place of what is drawn", &collision}});
    return with_advanced(
        std::move(own),
        {{"--background", "R,G,B", "The background colour (default: 100,149,237, and black for a level)",
          &background},
         {"--focus", "X,Y,Z,R", "Place the camera so that this sphere fills the view", &focus},
         {"--rotate", "X,Y,Z", "XNA: turn the model by these degrees about each axis", &rotation},
         {"--technique", "NAME", "XNA: the technique that compiled effects use", &subject.technique},
         {"--technique-digits", "",
          "XNA: take techniques from the digits that end a mesh's name, as the Racing Game does",
          &subject.technique_from_mesh_name},
         {"--shape", "quad|sphere",
          "XNA: what an effect alone is drawn on (default: a sphere if it reads normals)", &shape},
         {"--post", "", "XNA: an effect alone is a post effect, whose passes each sample the one before",
          &subject.effect.is_post},
         {"--feed", "NAME", "XNA: with --post, the texture or sampler that takes the pass before",
          &subject.effect.feed},
         {"--passes", "N", "XNA: stop an effect alone after so many passes", &passes},
         {"--param", "NAME=VALUE|FILE",
          "XNA: set an effect's parameter to numbers or a matrix such as ViewProjection, or its texture to "
          "R,G,B,A, an asset or a file; may be repeated",
          &subject.parameters},
         {"--exact-filtering,!--no-exact-filtering", "",
          "XNA: filter textures in floating point (the default), or as the driver does",
          &subject.exact_filtering}});
}

#ifdef URTEXT_OPENGL

namespace {

Vec3 parse_vector(std::string_view option, const std::string& text) {
    const std::vector<float> parts = parse_list(option, text, parse_float, 3);
    return {parts[0], parts[1], parts[2]};
}

bool names_a_file(const std::string& animation) {
    return platform::to_utf8(platform::to_path(animation).extension()).starts_with(".md5anim");
}

}  // namespace

Rgba ViewFlags::background_for(bool is_level) const {
    if (!background.empty()) return parse_color("--background", background);
    return is_level ? Rgba{0, 0, 0, 255} : Rgba{100, 149, 237, 255};
}

draw::SubjectOptions ViewFlags::subject_options(const Game& game, unsigned jobs) const {
    draw::SubjectOptions options = subject;
    options.jobs = jobs;
    options.rotation = parse_vector("--rotate", rotation);
    if (!shape.empty() && shape != "quad" && shape != "sphere")
        throw UsageError(fmt::format("--shape: found {}, expected quad or sphere", quote(shape)));
    if (!shape.empty())
        options.effect.shape = shape == "quad" ? draw::EffectShape::quad : draw::EffectShape::sphere;
    if (!passes.empty()) {
        const std::int64_t count = parse_list("--passes", passes, parse_integer, 1)[0];
        if (count < 1) throw UsageError(fmt::format("--passes: found {}, expected 1 or more", count));
        options.effect.passes = count;
    }
    if (names_a_file(animation)) options.animations = {spelled_for(game, animation)};
    return options;
}

draw::Frame ViewFlags::frame_from(draw::Camera camera) const {
    if (!focus.empty()) {
        const std::vector<float> sphere = parse_list("--focus", focus, parse_float, 4);
        camera = draw::Camera::focused_on({sphere[0], sphere[1], sphere[2]}, sphere[3], camera.up);
    }
    if (!eye.empty()) {
        const Vec3 place = parse_vector("--eye", eye);
        const Vec3 away = place - camera.eye;
        camera.far_plane += math::hypot(math::hypot(away[0], away[1]), away[2]);
        camera.near_plane = std::min(camera.near_plane, camera.far_plane / 1024);
        camera.eye = place;
    }
    if (!at.empty()) camera.at = parse_vector("--at", at);
    if (!fov.empty()) camera.field_of_view = parse_list("--fov", fov, parse_float, 1)[0];
    // A float would miss a long demo's snapshots.
    const double seconds = parse_double(time).value_or(f64(parse_list("--time", time, parse_float, 1)[0]));
    return {camera, seconds,
            names_a_file(animation) ? platform::to_utf8(platform::to_path(animation).stem()) : animation,
            collision};
}

draw::Frame ViewFlags::first_frame_of(draw::Subject& shown) const {
    const double seconds = frame_from({}).seconds;
    if (const std::optional<double> duration = shown.duration();
        duration && (seconds < 0 || seconds > *duration))
        throw UsageError(fmt::format("--time: found {}, but the demo runs from 0 to {}", time, *duration));
    return frame_from(require(shown.camera_at(seconds)));
}

#endif

}  // namespace urtext::cli
