#include <algorithm>

#include "core/failure.hpp"
#include "draw/matrices.hpp"
#include "scene/building.hpp"

namespace urtext::draw {

Camera Camera::focused_on(const Vec3& center, float radius, const Vec3& up) {
    const glm::vec3 eye = to_glm(center) + radius * (up[2] > 0 ? glm::vec3(1.25f, -1.5f, 0.75f)
                                                               : glm::vec3(1.25f, 0.75f, 1.5f));
    return {to_vec3(eye), center, up, 45, radius / 4, 8 * radius};
}

glm::mat4 view_of(const Camera& camera) {
    const glm::vec3 ahead = to_glm(camera.at) - to_glm(camera.eye);
    if (!(glm::length(ahead) > 0) || !(camera.field_of_view > 0 && camera.field_of_view < 180) ||
        !(camera.near_plane > 0 && camera.far_plane > camera.near_plane))
        fail(ErrorCode::invalid_argument, {},
             "the camera needs a point to look at apart from its eye, a field of view under 180 degrees, and "
             "a depth");
    glm::vec3 up = to_glm(camera.up);
    // Looking straight up or down, another axis is the image's top.
    if (!(glm::length(glm::cross(glm::normalize(ahead), up)) > 1e-6f))
        up = up.z != 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1);
    return glm::lookAtRH(to_glm(camera.eye), to_glm(camera.at), up);
}

glm::mat4 direct3d_projection(const Camera& camera, const RenderTarget& target) {
    return glm::perspectiveRH_ZO(glm::radians(camera.field_of_view),
                                 static_cast<float>(target.width()) / static_cast<float>(target.height()),
                                 camera.near_plane, camera.far_plane);
}

glm::mat4 world_to_clip(const Camera& camera, const RenderTarget& target) {
    const glm::mat4 view = view_of(camera);
    const glm::mat4 to_opengl({1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 2, 0}, {0, 0, -1, 1});
    return to_opengl * direct3d_projection(camera, target) * view;
}

bool may_be_in_view(const glm::mat4& to_clip, const Bounds& box) {
    const glm::mat4 rows = glm::transpose(to_clip);
    return std::ranges::none_of(
        std::array{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]},
        [&](const glm::vec4& side) {
            const glm::vec3 farthest_in =
                glm::mix(to_glm(box.mins), to_glm(box.maxs), glm::greaterThan(glm::vec3(side), glm::vec3(0)));
            return glm::dot(side, glm::vec4(farthest_in, 1)) < 0;
        });
}

Bounds Extent::bounds() const {
    return least_.x > most_.x ? Bounds() : Bounds{to_vec3(least_), to_vec3(most_)};
}

Camera Extent::seen_from(const Vec3& eye, const Vec3& ahead) const {
    Extent all = *this;
    all.add(to_glm(eye));
    const float across = glm::length(to_glm(all.bounds().maxs) - to_glm(all.bounds().mins));
    return {eye, to_vec3(to_glm(eye) + 256.0f * to_glm(ahead)), {0, 0, 1}, scene::players_vertical_degrees,
            4,   std::clamp(2 * across, 4096.0f, 1e7f)};
}

void Extent::add(const glm::vec3& point) {
    if (!std::isfinite(point.x + point.y + point.z)) return;
    least_ = glm::min(least_, point);
    most_ = glm::max(most_, point);
}

void Extent::add(const Bounds& box, const glm::mat4& to_world) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 is_high(corner & 1, corner & 2, corner & 4);
        add(to_world * glm::vec4(glm::mix(to_glm(box.mins), to_glm(box.maxs), is_high), 1));
    }
}

Camera Extent::framed(const Vec3& up) const {
    const float radius = glm::length(most_ - least_) / 2;
    if (!std::isnormal(radius)) return Camera::focused_on({}, 1, up);
    // focused_on's view holds four fifths of its radius, which would crop one of id's upright characters.
    const float margin = up[2] > 0 ? 1.25f : 1;
    return Camera::focused_on(to_vec3((least_ + most_) / 2.0f), margin * radius, up);
}

}  // namespace urtext::draw
