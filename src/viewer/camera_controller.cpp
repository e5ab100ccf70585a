#include "viewer/camera_controller.hpp"

#include <algorithm>
#include <bit>

#include <glm/gtc/quaternion.hpp>

namespace urtext::viewer {
namespace {

constexpr float run_speed = 320;
constexpr float radians_per_pixel = 0.004f;
constexpr float radians_per_second = 1.5707964f;
constexpr auto vector_of = [](const Vec3& numbers) { return std::bit_cast<glm::vec3>(numbers); };
constexpr auto numbers_of = [](const glm::vec3& vector) { return std::bit_cast<Vec3>(vector); };

glm::vec3 turned(glm::vec3 ahead, const glm::vec3& up, const Input& input) {
    constexpr float steepest = 1.55f;
    const float left =
        input.axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) * radians_per_second * input.seconds -
        input.dragged_right * radians_per_pixel;
    const float raised = input.axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) * radians_per_second * input.seconds -
                         input.dragged_down * radians_per_pixel;
    const float height = std::clamp(glm::dot(ahead, up), -1.0f, 1.0f);
    const float pitch = std::clamp(std::asin(height) + raised, -steepest, steepest);
    ahead -= up * height;
    const glm::vec3 level = glm::length(ahead) > 1e-6f ? glm::normalize(ahead) : glm::vec3(1, 0, 0);
    return glm::angleAxis(left, up) * level * std::cos(pitch) + up * std::sin(pitch);
}

}  // namespace

CameraController::CameraController(const draw::Camera& start, Travel travel, std::optional<BoxWalker> walker)
    : camera_(start), walker_(std::move(walker)), depth_(start.far_plane) {
    travel_by(travel);
}

void CameraController::travel_by(Travel wanted) {
    const bool can_walk = walker_ && walker_->stand_at(camera_.eye);
    travel_ = wanted == Travel::walk && !can_walk ? Travel::fly : wanted;
}

std::string_view CameraController::travel() const {
    return std::array{"orbit", "fly", "walk"}.at(static_cast<std::size_t>(travel_));
}

void CameraController::steer(const Input& input) {
    if (input.pressed[SDL_SCANCODE_F] && travel_ != Travel::orbit)
        travel_by(travel_ == Travel::fly ? Travel::walk : Travel::fly);
    const glm::vec3 up = vector_of(camera_.up);
    glm::vec3 eye = vector_of(camera_.eye);
    const glm::vec3 at = vector_of(camera_.at);
    const glm::vec3 ahead = turned(glm::normalize(at - eye), up, input);
    const glm::vec3 right = glm::normalize(glm::cross(ahead, up));
    const float forward = input.axis(SDL_SCANCODE_W, SDL_SCANCODE_S);
    const float sideways = input.axis(SDL_SCANCODE_D, SDL_SCANCODE_A);
    if (travel_ == Travel::orbit) {
        const float distance =
            std::clamp(glm::length(at - eye) * std::exp(-0.1f * input.wheel - forward * input.seconds),
                       depth_ / 256, depth_ * 16);
        camera_.eye = numbers_of(at - ahead * distance);
        camera_.near_plane = distance / 64;
        camera_.far_plane = distance + depth_;
        return;
    }
    if (travel_ == Travel::fly) {
        const glm::vec3 direction =
            ahead * forward + right * sideways + up * input.axis(SDL_SCANCODE_E, SDL_SCANCODE_Q);
        eye += direction * (run_speed * (input.held[SDL_SCANCODE_LSHIFT] ? 4.0f : 1.0f) * input.seconds);
    } else {
        const glm::vec3 wish = glm::cross(up, right) * forward + right * sideways;
        eye = vector_of(walker_->walk(numbers_of(wish * (run_speed / std::max(glm::length(wish), 1.0f))),
                                      input.held[SDL_SCANCODE_SPACE], input.seconds));
    }
    camera_.eye = numbers_of(eye);
    camera_.at = numbers_of(eye + ahead * 1024.0f);
}

}  // namespace urtext::viewer
