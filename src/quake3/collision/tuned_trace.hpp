#pragma once

#include "quake3/collision/sweep.hpp"
#include "quake3/collision/tuned_layout.hpp"

namespace urtext::quake3::collision {

/// Gives what plain_trace gives, on the best instruction set of this processor.
/// Returns false, with `trace` as it was, for the rare query that it leaves to plain_trace.
bool tuned_trace(const Geometry& geometry, const TunedLayout& layout, Subtree root, const Sweep& sweep,
                 Trace& trace);

}  // namespace urtext::quake3::collision
