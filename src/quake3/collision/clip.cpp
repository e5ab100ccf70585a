// Comparisons are written so that a NaN takes the same branch as in the engine.
#include "quake3/collision/clip.hpp"

#include <algorithm>

#include "quake3/plane.hpp"

namespace urtext::quake3::collision {
namespace {

// How far the start and the end of a move lie in front of a plane.
struct Distances {
    float start;
    float end;
};

Distances distances_to(const Sweep& sweep, const PatchPlane& expanded) {
    if (!sweep.is_capsule) return {side_of(expanded, sweep.start), side_of(expanded, sweep.end)};
    const Vec3& axis = sweep.capsule.axis;
    if (dot(expanded.normal, axis) > 0)
        return {side_of(expanded, sweep.start - axis), side_of(expanded, sweep.end - axis)};
    return {side_of(expanded, sweep.start + axis), side_of(expanded, sweep.end + axis)};
}

PatchPlane expanded(const Sweep& sweep, const Vec3& normal, float dist) {
    return {normal,
            sweep.is_capsule ? dist + sweep.capsule.radius : dist - dot(sweep.corner_behind(normal), normal)};
}

// The part of a move that lies behind all planes of a convex set.
class Passage {
public:
    /// False if the move misses the set.
    bool narrow(Distances to_plane, std::int32_t number) {
        const auto [d1, d2] = to_plane;
        if (d1 > 0 && (d2 >= clip_epsilon || d2 >= d1)) return false;
        if (d1 <= 0 && d2 <= 0) return true;
        if (d1 > d2) {
            if (const float fraction = fraction_before(d1, d2); fraction > enter) {
                enter = fraction;
                lead = number;
            }
        } else if (const float fraction = f32((f64(d1) + f64(clip_epsilon)) / f64(d1 - d2));
                   fraction < leave) {
            leave = fraction;
        }
        return true;
    }

    bool enters_before(float fraction) const { return enter >= 0 && enter < leave && enter < fraction; }

    float enter = -1;
    float leave = 1;
    std::int32_t lead = -1;
};

void clip_box_to_facet(const Sweep& sweep, const PatchShape& shape, const Facet& facet, Trace& trace) {
    Passage passage;
    for (std::int32_t number = 0; number <= facet.borders.count; ++number) {
        if (!passage.narrow(distances_to(sweep, expanded_facet_plane(sweep, shape, facet, number)), number))
            return;
    }
    const bool from_behind = passage.lead == facet.borders.count;
    if (from_behind || !passage.enters_before(trace.fraction)) return;
    stop_at_facet(expanded_facet_plane(sweep, shape, facet, passage.lead), passage.enter, trace);
}

struct RayCrossing {
    RayCrossing(const Sweep& sweep, const PatchPlane& plane) {
        constexpr float never = 99999;
        const float offset = dot(sweep.corner_behind(plane.normal), plane.normal);
        d1 = side_of(plane, sweep.start) + offset;
        d2 = side_of(plane, sweep.end) + offset;
        facing = !(d1 <= 0);
        at = d1 == d2 ? never : d1 / (d1 - d2);
        if (at <= 0) at = never;
    }

    float d1;
    float d2;
    float at;
    bool facing;
};

void clip_ray_to_facet(const Sweep& sweep, const PatchShape& shape, const Facet& facet, Trace& trace) {
    const RayCrossing surface(sweep, shape.planes[facet.surface]);
    if (!surface.facing || surface.at > trace.fraction) return;
    for (const Border border : facet.borders.of(shape.borders)) {
        const RayCrossing crossing(sweep, shape.planes[border.plane]);
        const bool starts_outside = crossing.facing != (border.inward != 0);
        if (starts_outside ? crossing.at > surface.at : crossing.at < surface.at) return;
    }
    stop_at_facet(shape.planes[facet.surface], fraction_before(surface.d1, surface.d2), trace);
}

}  // namespace

PatchPlane expanded_facet_plane(const Sweep& sweep, const PatchShape& shape, const Facet& facet,
                                std::int32_t number) {
    if (number == 0)
        return expanded(sweep, shape.planes[facet.surface].normal, shape.planes[facet.surface].dist);
    const Border border = shape.borders[facet.borders.first + number - 1];
    PatchPlane plane = shape.outward(border);
    // The corner is chosen for the plane as listed, even where that is flipped.
    const Vec3& listed = shape.planes[border.plane].normal;
    plane.dist +=
        sweep.is_capsule ? sweep.capsule.radius : std::abs(dot(sweep.corner_behind(listed), listed));
    return plane;
}

void clip_to_brush(const Sweep& sweep, std::span<const Side> sides, std::int32_t contents, Trace& trace) {
    if (sides.empty()) return;
    Passage passage;
    bool starts_outside = false;
    bool ends_outside = false;
    for (std::int32_t number = 0; number < std::ssize(sides); ++number) {
        const Plane& plane = sides[number].plane;
        const Distances distances = distances_to(sweep, expanded(sweep, plane.normal, plane.dist));
        if (!passage.narrow(distances, number)) return;
        starts_outside = starts_outside || distances.start > 0;
        ends_outside = ends_outside || distances.end > 0;
    }
    if (!starts_outside) {
        trace.start_solid = true;
        if (!ends_outside) stop_inside(contents, trace);
    } else if (passage.enters_before(trace.fraction)) {
        stop_at_side(sides[passage.lead], contents, passage.enter, trace);
    }
}

void clip_to_patch(const Sweep& sweep, const Patch& patch, Trace& trace) {
    const float earlier_fraction = trace.fraction;
    for (const Facet& facet : patch.shape.facets) {
        (sweep.is_ray ? clip_ray_to_facet : clip_box_to_facet)(sweep, patch.shape, facet, trace);
    }
    credit_patch(patch, earlier_fraction, trace);
}

bool brush_holds(const Sweep& sweep, std::span<const Side> sides) {
    // The bounds stand in for the first six sides.
    return !sides.empty() && std::ranges::none_of(sides.subspan(6), [&](const Side& side) {
        return distances_to(sweep, expanded(sweep, side.plane.normal, side.plane.dist)).start > 0;
    });
}

bool patch_holds(const Sweep& sweep, const PatchShape& shape) {
    return std::ranges::any_of(shape.facets, [&](const Facet& facet) {
        for (std::int32_t number = 0; number <= facet.borders.count; ++number) {
            if (distances_to(sweep, expanded_facet_plane(sweep, shape, facet, number)).start > 0)
                return false;
        }
        return true;
    });
}

bool brush_contains(const Brush& brush, std::span<const Side> sides, const Vec3& point) {
    return comes_near({point, point}, brush.bounds) && std::ranges::none_of(sides, [&](const Side& side) {
               return dot(point, side.plane.normal) > side.plane.dist;
           });
}

}  // namespace urtext::quake3::collision
