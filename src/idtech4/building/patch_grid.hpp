#pragma once

#include "idtech4/building/effort.hpp"
#include "idtech4/building/winding.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4::building {

/// Calls `take` for each flat quad or triangle that a patch collides with. Throws a Failure.
void for_each_facet(const Patch& patch, std::span<const PatchPoint> control, Effort& effort,
                    const std::function<void(Points corners, const CmPlane& plane)>& take);

}  // namespace urtext::idtech4::building
