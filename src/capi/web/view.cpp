#include <cmath>

#include "capi/game.hpp"
#include "capi/monitor.hpp"
#include "core/typed_text.hpp"
#include "urtext/draw/tour.hpp"
// After handles.hpp.
#include "capi/web/view.h"

using namespace urtext;
using namespace urtext::capi;

struct urtext_view final : Handle {
    static constexpr std::string_view type_name = "urtext_view";

    explicit urtext_view(draw::Tour own) : Handle(type_name), tour(std::move(own)) {}

    draw::Tour tour;
};

namespace {

void require_finite(std::string_view role, auto... numbers) {
    if (!(std::isfinite(numbers) && ...))
        fail(ErrorCode::invalid_argument, {}, "{}: found a number that is not finite", role);
}

Vec3 point_at(std::string_view role, const float* numbers) {
    require_finite(role, numbers[0], numbers[1], numbers[2]);
    return {numbers[0], numbers[1], numbers[2]};
}

draw::Travel travel_named(const draw::Tour& tour, std::string_view name) {
    for (const draw::Travel travel : tour.travels()) {
        if (name_of(travel) == name) return travel;
    }
    fail(ErrorCode::invalid_argument, {}, "travel: {} is not one that this allows", quote(name));
}

}  // namespace

urtext_status urtext_game_view(const urtext_game* game, const char* target, size_t target_size,
                               urtext_monitor* monitor, urtext_view** view, urtext_error** error) {
    return make(view, error, [&] {
        const draw::Context context = unwrap(draw::Context::current());
        if (const Target file = target_at(game, target, target_size); !is_level(file))
            return unwrap(draw::Tour::load(context, file));
        const LoadedLevel level = unwrap(
            load_level(game->game, name_at("target", target, target_size),
                       {.cache = level::CacheOptions{.enabled = false}, .progress = sink_for(monitor)}));
        return unwrap(draw::Tour::of_level(context, level.content, game->game.options().entity_filter));
    });
}

urtext_status urtext_view_about(const urtext_view* view, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const draw::Subject& subject = use(view).tour.subject();
        List travels;
        for (const draw::Travel travel : view->tour.travels()) travels.emplace_back(name_of(travel));
        return Answer{
            Record{Field{"travels", std::move(travels)}, Field{"animations", to_list(subject.animations())},
                   Field{"duration", subject.duration() ? Value(*subject.duration()) : Value()}},
            subject.warnings()};
    });
}

urtext_status urtext_view_state(const urtext_view* view, urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const draw::Frame& frame = use(view).tour.frame;
        return Answer{Record{Field{"travel", name_of(view->tour.travel())},
                             Field{"animation", frame.animation}, Field{"collision", frame.shows_collision},
                             Field{"time", frame.seconds}, Field{"eye", to_list(frame.camera.eye)},
                             Field{"at", to_list(frame.camera.at)}}};
    });
}

urtext_status urtext_view_set(urtext_view* view, const urtext_view_change* change, urtext_error** error) {
    return enter(error, [&] {
        draw::Tour& tour = use(view).tour;
        const urtext_view_change given = options_at("change", change);
        draw::Frame frame = tour.frame;
        if (given.eye != nullptr) frame.camera.eye = point_at("eye", given.eye);
        if (given.at != nullptr) frame.camera.at = point_at("at", given.at);
        if (given.animation != nullptr) frame.animation = name_at("animation", *given.animation);
        if (given.collision != nullptr) frame.shows_collision = *given.collision != 0;
        if (given.time != nullptr) require_finite("time", *given.time);
        const draw::Travel travel =
            given.travel != nullptr ? travel_named(tour, text_at("travel", *given.travel)) : tour.travel();

        // Only drawing tells whether the subject has such a frame.
        if (given.eye != nullptr || given.at != nullptr || given.animation != nullptr ||
            given.collision != nullptr) {
            const draw::Context context = unwrap(draw::Context::current());
            unwrap(tour.subject().draw(unwrap(draw::RenderTarget::create(context, 1, 1)), frame));
        }
        tour.frame = frame;
        if (given.eye != nullptr || given.travel != nullptr) tour.travel_by(travel);
        unwrap(tour.set_time(given.time != nullptr ? *given.time : frame.seconds));
    });
}

urtext_status urtext_view_steer(urtext_view* view, const urtext_steering* steering, urtext_error** error) {
    return enter(error, [&] {
        const urtext_steering given = options_at("steering", steering);
        require_finite("steering", given.seconds, given.forward, given.right, given.up, given.turns_left,
                       given.turns_up, given.dragged_right, given.dragged_down, given.wheel);
        use(view).tour.steer({given.seconds, given.forward, given.right, given.up, given.turns_left,
                              given.turns_up, given.dragged_right, given.dragged_down, given.wheel,
                              given.jumps != 0, given.hurries != 0});
    });
}

urtext_status urtext_view_draw(urtext_view* view, int32_t width, int32_t height, uint32_t background,
                               urtext_result** result, urtext_error** error) {
    return enter(error, [&] {
        const auto part = [&](int shift) { return static_cast<std::uint8_t>(background >> shift); };
        const draw::RenderTarget picture =
            unwrap(use(view).tour.draw(width, height, {part(16), part(8), part(0), 255}));
        picture.show(width, height);
        if (result == nullptr) return;
        const Image drawn = picture.read();
        std::vector<Rgba> pixels(drawn.pixels.begin(), drawn.pixels.end());
        for (Rgba& pixel : pixels) pixel[3] = 255;
        Answer answer;
        answer.add_pixels("pixels", {width, height, std::move(pixels)});
        *result = std::make_unique<urtext_result>(std::move(answer)).release();
    });
}
