// Mirrors, and portals that show another place.
#pragma once

#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {

/// A misc_portal_surface, as the stock game hands it to the renderer.
struct Portal {
    Vec3 origin{};
    Pose camera = {};  ///< For a mirror, its origin is the portal's.
    bool moves = false;
    std::int32_t degrees_a_second = 0;  ///< With 0, a camera that moves swings.
    std::int32_t roll = 0;              ///< In degrees.
};

std::vector<Portal> portals_of(const Level& level);
/// Those that a server would tell a player there about.
std::vector<Portal> portals_in_sight(const Level& level, std::span<const Portal> portals, const Vec3& eye);

/// An eye sees from `exit` what it would see from the same place relative to `entrance`. The first axis of
/// each points to the eye's side.
struct Opening {
    Pose entrance, exit;
    Vec3 seen_from{};  ///< For the PVS.
    bool is_mirror = false;
};

/// Empty if the surface faces away, is too far off, or has no portal near its plane. It must have triangles.
std::optional<Opening> opening_of(const DrawSurface& surface, const Material& material,
                                  std::span<const Portal> portals, const FrameState& view);

}  // namespace urtext::quake3
