#pragma once

#include "idtech4/drawing/layout.hpp"
#include "idtech4/drawing/material_cache.hpp"

namespace urtext::idtech4 {

/// r_lightScale.
constexpr float light_scale = 2;

struct Light {
    Vec3 origin{};
    Vec3 source{};  ///< Where its rays come from.
    Parameters parameters{};
    std::string material;
    bool is_projected = false;
    bool is_parallel = false;
    bool casts_shadows = true;
    /// For a point of the world: s, t and their divisor in the light's image, and s in its falloff.
    std::array<Plane, 4> planes{};
    Bounds bounds = {};
    std::vector<Vec3> corners = {};  ///< Of its box, or of its pyramid from the tip on.
};

/// Empty unless the entity is a light that is on.
std::optional<Light> light_of(const Instance& instance);

/// It points into a MaterialCache.
struct LightImages {
    const Material* material;
    const Texture* falloff;  ///< Null for white.
    std::vector<const Texture*> stages = {};
    bool casts_shadows = false;
};

/// Empty for fog, and for a light that blends.
std::optional<LightImages> images_of(const Light& light, MaterialCache& materials);

}  // namespace urtext::idtech4
