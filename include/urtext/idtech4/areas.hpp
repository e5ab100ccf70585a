// A level's areas, the portals between them, and the tree that tells which area a point is in. Lengths are in
// game units, with z up. Copies share the arrays, and any number of threads may query them. They must be as a
// parser returned them; any point is safe to ask about.
#pragma once

#include <array>
#include <cstdint>

#include "urtext/core/array.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::idtech4 {

struct Portal {
    std::array<std::int32_t, 2> areas{};
    Range points;  ///< As seen from the first area. From the second they run backwards.
    /// Quake 4 fades a portal to this image between the two distances. -1 for none.
    std::int32_t fade_image = -1;
    float fade_near = 262144;
    float fade_far = 262144;
};

/// A way out of an area.
struct Exit {
    std::int32_t portal = 0;
    std::int32_t side = 0;  ///< It leads from the portal's areas[side] into the other.
};

struct AreaNode {
    Vec4 plane{};  ///< a, b, c, d: a point is in front if a*x + b*y + c*z + d > 0.
    /// Front and back: a node if positive, solid if 0, else the area -1 - child.
    std::array<std::int32_t, 2> children{};
};

struct Areas {
    /// For each area, in the engine's order: the portal written last comes first. There is at least one area.
    Array<Range> exits_of_area;
    Array<Exit> exits;
    Array<Portal> portals;
    Array<Vec3> points;
    Names fade_images;
    Array<AreaNode> nodes;  ///< Empty if all space is one area.

    std::size_t count() const { return exits_of_area.size(); }
};

/// The area that holds the point, or -1 in solid.
std::int32_t point_in_area(const Areas& areas, const Vec3& point);

}  // namespace urtext::idtech4
