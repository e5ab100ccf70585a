#include "urtext/draw/tour.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "core/unless_broken.hpp"
#include "draw/matrices.hpp"
#include "urtext/formats/scene.hpp"
#include "urtext/idtech4/walker.hpp"
#include "urtext/quake3/walker.hpp"

namespace urtext::draw {
namespace {

constexpr float run_speed = 320;
constexpr float radians_per_pixel = 0.004f;
constexpr float radians_per_second = 1.5707964f;

glm::vec3 steered(glm::vec3 ahead, const glm::vec3& up, const Steering& steering) {
    constexpr float steepest = 1.55f;
    const float left = steering.turns_left * radians_per_second * steering.seconds -
                       steering.dragged_right * radians_per_pixel;
    const float raised =
        steering.turns_up * radians_per_second * steering.seconds - steering.dragged_down * radians_per_pixel;
    const float height = std::clamp(glm::dot(ahead, up), -1.0f, 1.0f);
    const float pitch = std::clamp(std::asin(height) + raised, -steepest, steepest);
    ahead -= up * height;
    const glm::vec3 level = glm::length(ahead) > 1e-6f ? glm::normalize(ahead) : glm::vec3(1, 0, 0);
    return glm::angleAxis(left, up) * level * std::cos(pitch) + up * std::sin(pitch);
}

/// A level without collision has had its warning, and can be flown through.
std::optional<BoxWalker> walker_for(const AnyLevel& level, std::string_view entity_filter) {
    if (const auto* const map = std::get_if<quake3::Level>(&level))
        return quake3::Walker(map->collision, map->entities);
    return unless_broken(walker_in(std::get<idtech4::Level>(level), entity_filter));
}

}  // namespace

std::string_view name_of(Travel travel) {
    return std::array{"orbit", "fly", "walk", "follow"}.at(static_cast<std::size_t>(travel));
}

Tour::Tour(Context context, std::unique_ptr<Subject> subject, std::vector<Travel> travels,
           std::optional<BoxWalker> walker)
    : context_(std::move(context)),
      subject_(std::move(subject)),
      travels_(std::move(travels)),
      travel_(travels_[0]),
      walker_(std::move(walker)) {
    start_at({unwrap(subject_->camera_at(0))});
}

Result<Tour> Tour::load(const Context& context, const Target& target, const SubjectOptions& options) {
    return guarded(target.name, [&] {
        std::unique_ptr<Subject> subject = unwrap(Subject::load(context, target, options));
        std::vector travels{is_level(target) ? Travel::fly : Travel::orbit};
        if (subject->duration()) travels = {Travel::follow, Travel::fly};
        return Tour(context, std::move(subject), std::move(travels));
    });
}

Result<Tour> Tour::of_level(const Context& context, const AnyLevel& level, std::string_view entity_filter) {
    return guarded({}, [&] {
        std::unique_ptr<Subject> subject = unwrap(Subject::of_level(level, entity_filter));
        std::optional<BoxWalker> walker = walker_for(level, entity_filter);
        std::vector travels{Travel::fly};
        if (walker) travels = {Travel::walk, Travel::fly};
        return Tour(context, std::move(subject), std::move(travels), std::move(walker));
    });
}

void Tour::travel_by(Travel wanted) {
    if (std::ranges::count(travels_, wanted) == 0) return;
    travel_ = wanted == Travel::walk && !walker_->stand_at(frame.camera.eye) ? Travel::fly : wanted;
}

void Tour::start_at(const Frame& start) {
    frame = start;
    depth_ = start.camera.far_plane;
    travel_by(travels_[0]);
}

void Tour::steer(const Steering& steering) {
    if (travel_ == Travel::follow) return;
    Camera& camera = frame.camera;
    const glm::vec3 up = to_glm(camera.up);
    glm::vec3 eye = to_glm(camera.eye);
    const glm::vec3 at = to_glm(camera.at);
    const glm::vec3 ahead = steered(glm::normalize(at - eye), up, steering);
    const glm::vec3 right = glm::normalize(glm::cross(ahead, up));
    if (travel_ == Travel::orbit) {
        const float zoom = std::exp(-0.1f * steering.wheel - steering.forward * steering.seconds);
        const float distance = std::clamp(glm::length(at - eye) * zoom, depth_ / 256, depth_ * 16);
        camera.eye = to_vec3(at - ahead * distance);
        camera.near_plane = distance / 64;
        camera.far_plane = distance + depth_;
        return;
    }
    if (travel_ == Travel::fly) {
        const glm::vec3 direction = ahead * steering.forward + right * steering.right + up * steering.up;
        eye += direction * (run_speed * (steering.hurries ? 4.0f : 1.0f) * steering.seconds);
    } else {
        const glm::vec3 wish = glm::cross(up, right) * steering.forward + right * steering.right;
        eye = to_glm(walker_->walk(to_vec3(wish * (run_speed / std::max(glm::length(wish), 1.0f))),
                                   steering.jumps, steering.seconds));
    }
    camera.eye = to_vec3(eye);
    camera.at = to_vec3(eye + ahead * 1024.0f);
}

Result<void> Tour::set_time(double seconds) {
    return guarded({}, [&] {
        frame.seconds = subject_->duration() ? std::clamp(seconds, 0.0, *subject_->duration()) : seconds;
        if (travel_ != Travel::follow) return;
        const float field_of_view = frame.camera.field_of_view;
        frame.camera = unwrap(subject_->camera_at(frame.seconds));
        frame.camera.field_of_view = field_of_view;
    });
}

Result<RenderTarget> Tour::draw(std::int32_t width, std::int32_t height, Rgba background) {
    return guarded({}, [&] {
        if (!picture_ || picture_->width() != width || picture_->height() != height)
            picture_ = unwrap(RenderTarget::create(context_, width, height));
        picture_->clear(background);
        unwrap(subject_->draw(*picture_, frame));
        return *picture_;
    });
}

}  // namespace urtext::draw
