#pragma once

#include "draw/gl/renderer.hpp"
#include "idtech4/drawing/lights.hpp"

namespace urtext::draw {

/// The space that triangles hide from a light, for Stencil::counts_shadows. As in the engine, those that face
/// away from the light cast it.
class ShadowVolume {
public:
    explicit ShadowVolume(const idtech4::Light& light) : light_(light) {}

    void add(const idtech4::Geometry& geometry, const idtech4::Surface& surface,
             const idtech4::Transform& transform);
    Triangles finish();

private:
    const idtech4::Light& light_;
    std::vector<Vec3> corners_;
};

/// The same view, with its far plane at infinity, where shadow volumes end.
glm::mat4 endless_world_to_clip(const Camera& camera, const RenderTarget& target);

/// While it lasts, drawing is kept to the part of the target in which the points lie.
class Scissors {
public:
    Scissors(std::span<const Vec3> points, const glm::mat4& to_clip, const RenderTarget& target);
    Scissors(const Scissors&) = delete;
    Scissors& operator=(const Scissors&) = delete;
    ~Scissors() { glDisable(GL_SCISSOR_TEST); }
};

}  // namespace urtext::draw
