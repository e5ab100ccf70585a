#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/values.hpp"
#include "cli/view.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/draw/tour.hpp"
#include "urtext/formats/scene.hpp"
#include "viewer/window.hpp"

namespace urtext::viewer {
namespace {

using cli::require;

using draw::Travel;

draw::Steering steering_of(const Input& input) {
    return {input.seconds,
            input.axis(SDL_SCANCODE_W, SDL_SCANCODE_S),
            input.axis(SDL_SCANCODE_D, SDL_SCANCODE_A),
            input.axis(SDL_SCANCODE_E, SDL_SCANCODE_Q),
            input.axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT),
            input.axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN),
            input.dragged_right,
            input.dragged_down,
            input.wheel,
            input.held[SDL_SCANCODE_SPACE],
            input.held[SDL_SCANCODE_LSHIFT]};
}

class Viewer {
public:
    Viewer(const cli::ViewOptions& options, const Game& game, const Target& target)
        : options_(options),
          background_(options.view.background_for(is_level(target) || is_demo(target))),
          window_(printable(options.target), cli::parse_size(options.view.size), options.keys),
          tour_(tour_of(game, target)) {
        cli::print_warnings(subject_.warnings());
        tour_.start_at(options.view.first_frame_of(subject_));
        if (options.flies || (subject_.duration() && !options.view.eye.empty())) tour_.travel_by(Travel::fly);
        draw_frame();
        if (frame_.animation.empty()) next_animation();
    }

    void run() {
        if (options_.keys.empty() && subject_.duration())
            cli::print_message(
                "space: pause; Z, X: 5 s back or on; F: fly or follow; drag, arrows, W A S D, Q E: look and "
                "move in flight; P: print the camera; F12: screenshot; Esc: end");
        else if (options_.keys.empty())
            cli::print_message(
                "drag or arrows: look; W A S D, Q E, space, shift: move; F: fly or walk; C: collision; "
                "Tab: animation; P: print the camera; F12: screenshot; Esc: end");
        for (Input input = window_.poll(); !input.ends; input = window_.poll()) {
            if (input.pressed[SDL_SCANCODE_F])
                tour_.travel_by(tour_.travel() == Travel::fly ? tour_.travels()[0] : Travel::fly);
            tour_.steer(steering_of(input));
            pass_time(input);
            if (input.pressed[SDL_SCANCODE_TAB]) next_animation();
            if (input.pressed[SDL_SCANCODE_C]) switch_collision();
            draw_frame();
            if (input.pressed[SDL_SCANCODE_P]) print_camera();
            if (input.pressed[SDL_SCANCODE_F12]) take_screenshot();
            window_.set_title(printable(fmt::format(
                "{}: {} {}", options_.target, travel(),
                subject_.duration() ? fmt::format("{:.1f} s", frame_.seconds) : frame_.animation)));
            window_.show(*picture_);
        }
    }

private:
    draw::Tour tour_of(const Game& game, const Target& target) {
        if (!options_.output.empty()) cli::ImageOutput{options_.output};
        const draw::Context context = require(draw::Context::current());
        if (!is_level(target))
            return cli::require_usage(
                draw::Tour::load(context, target, options_.view.subject_options(game, options_.jobs)));
        level_ = require(load_level(game, cli::spelled_for(game, options_.target), options_.level_options()));
        return cli::require_usage(draw::Tour::of_level(context, level_->content, options_.entity_filter));
    }

    std::string_view travel() const { return name_of(tour_.travel()); }

    void pass_time(const Input& input) {
        constexpr double leap = 5;
        double seconds = frame_.seconds + (is_paused_ ? 0 : static_cast<double>(input.seconds));
        if (subject_.duration()) {
            if (input.pressed[SDL_SCANCODE_SPACE]) is_paused_ = !is_paused_;
            if (input.pressed[SDL_SCANCODE_Z]) seconds -= leap;
            if (input.pressed[SDL_SCANCODE_X]) seconds += leap;
        }
        require(tour_.set_time(seconds));
    }

    void draw_frame() {
        const auto [width, height] = window_.size();
        picture_ = cli::require_usage(tour_.draw(width, height, background_));
    }

    /// Selects the next animation, or after the last one the rest pose.
    void next_animation() {
        const std::vector<std::string>& names = subject_.animations();
        const auto next =
            frame_.animation.empty() ? names.begin() : std::ranges::find(names, frame_.animation) + 1;
        frame_.animation = next == names.end() ? "" : *next;
    }

    void switch_collision() {
        frame_.shows_collision = !frame_.shows_collision;
        if (const Result<draw::Drawn> tried = subject_.draw(*picture_, frame_); !tried) {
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
    Rgba background_;
    Window window_;
    std::optional<LoadedLevel> level_;
    draw::Tour tour_;
    draw::Subject& subject_ = tour_.subject();
    draw::Frame& frame_ = tour_.frame;
    std::optional<draw::RenderTarget> picture_;
    bool is_paused_ = false;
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
    return urtext::cli::dispatch(urtext::cli::verbs_for(arguments, urtext::viewer::run_viewer), arguments);
}
