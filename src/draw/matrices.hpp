// glm's matrices are for column vectors, so they lie in memory as XNA's do and multiply the other way round.
#pragma once

#include <bit>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/mat4x4.hpp>

#include "urtext/draw/subject.hpp"

namespace urtext::draw {

inline glm::vec3 to_glm(const Vec3& vector) {
    return {vector[0], vector[1], vector[2]};
}

inline Vec3 to_vec3(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::mat4 to_glm(const std::array<float, 16>& matrix) {
    return std::bit_cast<glm::mat4>(matrix);
}

/// From a model's space, given where its origin and its axes are.
inline glm::mat4 to_glm(const Vec3& origin, const std::array<Vec3, 3>& axes) {
    return {glm::mat4x3(to_glm(axes[0]), to_glm(axes[1]), to_glm(axes[2]), to_glm(origin))};
}

inline std::array<float, 16> to_matrix(const glm::mat4& matrix) {
    return std::bit_cast<std::array<float, 16>>(matrix);
}

/// In degrees about x, then y, then z.
inline glm::mat4 rotation_by(const Vec3& degrees) {
    glm::mat4 turn(1);
    for (int axis = 0; axis < 3; ++axis)
        turn = glm::rotate(glm::mat4(1), glm::radians(degrees[axis]), glm::mat3(1)[axis]) * turn;
    return turn;
}

/// The view matrix. Throws a Failure for a camera without a direction, field of view or depth.
glm::mat4 view_of(const Camera& camera);
/// With depth from 0 to w.
glm::mat4 direct3d_projection(const Camera& camera, const RenderTarget& target);

/// From the world to OpenGL's clip space, upside down so that row 0 is the top.
glm::mat4 world_to_clip(const Camera& camera, const RenderTarget& target);
/// False if the box lies wholly outside one side of the view.
bool may_be_in_view(const glm::mat4& to_clip, const Bounds& box);

/// The box around points.
class Extent {
public:
    /// Ignores a point that is not finite.
    void add(const glm::vec3& point);
    void add(const Bounds& box, const glm::mat4& to_world);
    Bounds bounds() const;
    Camera framed(const Vec3& up) const;
    /// A player's view from within, with z up: 90 degrees wide on a screen of 4 by 3.
    Camera seen_from(const Vec3& eye, const Vec3& ahead) const;

private:
    glm::vec3 least_{HUGE_VALF}, most_{-HUGE_VALF};
};

}  // namespace urtext::draw
