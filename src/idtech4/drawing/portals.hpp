// Which areas are reached through portals. All doors count as open.
#pragma once

#include <vector>

#include "urtext/idtech4/areas.hpp"

namespace urtext::idtech4 {

/// For each area, whether the eye can see into it. `to_clip` takes a point to x, y and w on the screen, a row
/// for each. From inside a wall all are seen.
std::vector<bool> areas_seen(const Areas& areas, const Vec3& eye,
                             const std::array<std::array<float, 4>, 3>& to_clip);

/// For each area, whether it is joined to that of `start` by portals that touch the box.
std::vector<bool> areas_within(const Areas& areas, const Vec3& start, const Bounds& box);

/// The areas that a box has a part in.
std::vector<std::int32_t> areas_touched(const Areas& areas, const Bounds& box);

}  // namespace urtext::idtech4
