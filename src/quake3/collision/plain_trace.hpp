#pragma once

#include "quake3/collision/geometry.hpp"
#include "quake3/collision/sweep.hpp"

namespace urtext::quake3::collision {

/// Does all that the engine does, in its order. Fills in all of `trace` but its end.
void plain_trace(const Geometry& geometry, std::int32_t root, const Sweep& sweep, Trace& trace);

}  // namespace urtext::quake3::collision
