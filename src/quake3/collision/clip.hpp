// A sweep against one brush or patch, one plane at a time: the definition that the tuned path must agree
// with.
#pragma once

#include <span>

#include "quake3/collision/geometry.hpp"
#include "quake3/collision/sweep.hpp"

namespace urtext::quake3::collision {

/// These shorten `trace` if the move is stopped earlier than it says. The caller has compared contents and
/// bounds.
void clip_to_brush(const Sweep& sweep, std::span<const Side> sides, std::int32_t contents, Trace& trace);
void clip_to_patch(const Sweep& sweep, const Patch& patch, Trace& trace);

/// For position tests. The caller has compared contents and the brush's bounds.
bool brush_holds(const Sweep& sweep, std::span<const Side> sides);
bool patch_holds(const Sweep& sweep, const PatchShape& shape);

/// Whether the point lies in the brush. This one tests the bounds too.
bool brush_contains(const Brush& brush, std::span<const Side> sides, const Vec3& point);

/// A plane of a facet as a box or capsule meets it, moved out by the size of that. Plane 0 is the surface,
/// and the borders follow. A hit reports this plane, unlike a hit on a brush.
PatchPlane expanded_facet_plane(const Sweep& sweep, const PatchShape& shape, const Facet& facet,
                                std::int32_t number);

/// How far a ray gets that crosses a facet's surface from distance d1 to distance d2.
inline float fraction_before(float d1, float d2) {
    const float fraction = f32((f64(d1) - f64(clip_epsilon)) / f64(d1 - d2));
    return fraction < 0 ? 0 : fraction;
}

inline void stop_inside(std::int32_t contents, Trace& trace) {
    trace.all_solid = true;
    trace.start_solid = true;
    trace.fraction = 0;
    trace.contents = contents;
}

inline void stop_at_side(const Side& side, std::int32_t contents, float fraction, Trace& trace) {
    trace.fraction = fraction;
    trace.plane = side.plane;
    trace.surface_flags = side.surface_flags;
    trace.contents = contents;
}

/// The plane's type and signbits keep what an earlier hit left, as in the engine.
inline void stop_at_facet(const PatchPlane& plane, float fraction, Trace& trace) {
    trace.fraction = fraction;
    trace.plane.normal = plane.normal;
    trace.plane.dist = plane.dist;
}

/// After all its facets, names the patch as what was hit if they shortened the move.
inline void credit_patch(const Patch& patch, float earlier_fraction, Trace& trace) {
    if (trace.fraction < earlier_fraction) {
        trace.surface_flags = patch.surface_flags;
        trace.contents = patch.contents;
    }
}

}  // namespace urtext::quake3::collision
