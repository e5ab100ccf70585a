#pragma once

#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {

/// One of a map's volumes of fog.
class FogVolume {
public:
    FogVolume(const Level& level, std::size_t index);

    /// A point's texture coordinates in densities(). The point and the eye are in world space.
    Vec2 coordinates(const Vec3& point, const FrameState& frame) const;
    Rgba color() const;
    bool holds(const Vec3& point) const;

    /// From 0 to 1.
    static float density(const Vec2& coordinates);
    /// The fog image: white, with density() as its alpha.
    static Image densities();

private:
    Material::Fog fog_;
    std::optional<Plane> surface_;
    std::vector<Plane> sides_;
};

}  // namespace urtext::quake3
