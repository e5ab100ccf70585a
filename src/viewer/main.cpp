#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/values.hpp"
#include "cli/view.hpp"
#include "core/unless_broken.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/scene.hpp"
#include "urtext/idtech4/walker.hpp"
#include "urtext/quake3/walker.hpp"
#include "viewer/camera_controller.hpp"

namespace urtext::viewer {
namespace {

using cli::require;

class Viewer {
public:
    Viewer(const cli::ViewOptions& options, const Game& game, const Target& target)
        : options_(options),
          is_level_(is_level(target)),
          background_(options.view.background_for(is_level_ || is_demo(target))),
          window_(printable(options.target), cli::parse_size(options.view.size), options.keys) {
        if (!options.output.empty()) cli::ImageOutput{options.output};
        std::optional<BoxWalker> walker;
        if (is_level_) {
            level_ =
                require(load_level(game, cli::spelled_for(game, options.target), options.level_options()));
            subject_ = cli::require_usage(draw::Subject::of_level(level_->content, options.entity_filter));
            if (const auto* const map = std::get_if<quake3::Level>(&level_->content))
                walker = quake3::Walker(map->collision, map->entities);
            // A level without collision has had its warning, and can be flown through.
            if (const auto* const world = std::get_if<idtech4::Level>(&level_->content))
                walker = unless_broken(walker_in(*world, options.entity_filter));
        } else {
            subject_ = cli::require_usage(
                draw::Subject::load(context_, target, options.view.subject_options(game, options.jobs)));
        }
        cli::print_warnings(subject_->warnings());
        frame_ = options.view.first_frame_of(*subject_);
        follows_ = subject_->duration() && !options.flies && options.view.eye.empty();
        draw_frame();
        if (frame_.animation.empty()) next_animation();
        const Travel in_level = options.flies ? Travel::fly : Travel::walk;
        controller_.emplace(frame_.camera, is_level_ || subject_->duration() ? in_level : Travel::orbit,
                            std::move(walker));
    }

    void run() {
        if (options_.keys.empty() && subject_->duration())
            cli::print_message(
                "space: pause; Z, X: 5 s back or on; F: fly or follow; drag, arrows, W A S D, Q E: look and "
                "move in flight; P: print the camera; F12: screenshot; Esc: end");
        else if (options_.keys.empty())
            cli::print_message(
                "drag or arrows: look; W A S D, Q E, space, shift: move; F: fly or walk; C: collision; "
                "Tab: animation; P: print the camera; F12: screenshot; Esc: end");
        for (Input input = window_.poll(); !input.ends; input = window_.poll()) {
            controller_->steer(input);
            frame_.camera = controller_->camera();
            if (!is_paused_) frame_.seconds += static_cast<double>(input.seconds);
            if (subject_->duration()) steer_demo(input);
            if (input.pressed[SDL_SCANCODE_TAB]) next_animation();
            if (input.pressed[SDL_SCANCODE_C]) switch_collision();
            draw_frame();
            if (input.pressed[SDL_SCANCODE_P]) print_camera();
            if (input.pressed[SDL_SCANCODE_F12]) take_screenshot();
            window_.set_title(printable(fmt::format(
                "{}: {} {}", options_.target, travel(),
                subject_->duration() ? fmt::format("{:.1f} s", frame_.seconds) : frame_.animation)));
            window_.show(*picture_);
        }
    }

private:
    std::string_view travel() const { return follows_ ? "follow" : controller_->travel(); }

    void steer_demo(const Input& input) {
        constexpr double leap = 5;
        if (input.pressed[SDL_SCANCODE_SPACE]) is_paused_ = !is_paused_;
        if (input.pressed[SDL_SCANCODE_F]) follows_ = !follows_;
        if (input.pressed[SDL_SCANCODE_Z]) frame_.seconds -= leap;
        if (input.pressed[SDL_SCANCODE_X]) frame_.seconds += leap;
        frame_.seconds = std::clamp(frame_.seconds, 0.0, *subject_->duration());
        if (!follows_) return;
        const float field_of_view = frame_.camera.field_of_view;
        frame_.camera = require(subject_->camera_at(frame_.seconds));
        frame_.camera.field_of_view = field_of_view;
        controller_.emplace(frame_.camera, Travel::fly, std::nullopt);
    }

    void draw_frame() {
        const auto [width, height] = window_.size();
        if (!picture_ || picture_->width() != width || picture_->height() != height)
            picture_ = require(draw::RenderTarget::create(context_, width, height));
        picture_->clear(background_);
        cli::require_usage(subject_->draw(*picture_, frame_));
    }

    /// Selects the next animation, or after the last one the rest pose.
    void next_animation() {
        const std::vector<std::string>& names = subject_->animations();
        const auto next =
            frame_.animation.empty() ? names.begin() : std::ranges::find(names, frame_.animation) + 1;
        frame_.animation = next == names.end() ? "" : *next;
    }

    void switch_collision() {
        frame_.shows_collision = !frame_.shows_collision;
        if (const Result<draw::Drawn> tried = subject_->draw(*picture_, frame_); !tried) {
            cli::print_error(tried.error());
            frame_.shows_collision = false;
        }
    }

    void print_camera() const {
        const draw::Camera& camera = frame_.camera;
        const Record record{Field{"eye", to_list(camera.eye)}, Field{"at", to_list(camera.at)},
                            Field{"time", frame_.seconds}, Field{"travel", travel()},
                            Field{"animation", frame_.animation}};
        cli::Output output("");
        output.write(options_.json
                         ? to_json(record) + '\n'
                         : fmt::format("--eye={} --at={} --time={:.3f}\n", fmt::join(camera.eye, ","),
                                       fmt::join(camera.at, ","), frame_.seconds));
        output.finish();
    }

    void take_screenshot() const {
        std::string path = options_.output;
        for (int number = 1;
             options_.output.empty() && (path.empty() || std::filesystem::exists(platform::to_path(path)));
             ++number)
            path = fmt::format("urtext-{}.png", number);
        const Image drawn = picture_->read();
        std::vector<Rgba> pixels(drawn.pixels.begin(), drawn.pixels.end());
        for (Rgba& pixel : pixels) pixel[3] = 255;
        cli::ImageOutput(path).write({drawn.width, drawn.height, std::move(pixels)});
        cli::print_message("saved " + path);
    }

    const cli::ViewOptions& options_;
    bool is_level_;
    Rgba background_;
    Window window_;
    draw::Context context_ = require(draw::Context::current());
    std::optional<LoadedLevel> level_;
    std::unique_ptr<draw::Subject> subject_;
    std::optional<draw::RenderTarget> picture_;
    std::optional<CameraController> controller_;
    draw::Frame frame_;
    bool follows_ = false, is_paused_ = false;
};

cli::Status run_viewer(const cli::ViewOptions& options) {
    const Game game = options.mount();
    Viewer(options, game, require(cli::open_argument(game, options.target))).run();
    return cli::Status::success;
}

}  // namespace
}  // namespace urtext::viewer

// This is the whole command, with a window.
int main(int count, char** words) {
    std::vector<std::string> arguments = urtext::platform::program_arguments(count, words);
    // Run by its own name, it needs no verb.
    if (!arguments.empty() && arguments[0].ends_with("urtext-view"))
        arguments.insert(arguments.begin() + 1, "view");
    return urtext::cli::dispatch(urtext::cli::all_verbs(urtext::viewer::run_viewer), arguments);
}
