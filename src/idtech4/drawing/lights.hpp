#pragma once

#include "idtech4/drawing/layout.hpp"

namespace urtext::idtech4 {

struct Light {
    Vec3 source{};
    Vec3 color{};
    std::string material;
    bool is_projected = false;
    /// For a point of the world: s, t and their divisor in the light's image, and s in its falloff.
    std::array<Plane, 4> planes{};
    Bounds bounds;
};

/// Empty unless the entity is a light that is on.
std::optional<Light> light_of(const Instance& instance);

}  // namespace urtext::idtech4
