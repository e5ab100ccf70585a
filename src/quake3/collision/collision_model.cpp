#include <algorithm>

#include "core/jobs.hpp"
#include "core/x86_arithmetic.hpp"
#include "quake3/collision/clip.hpp"
#include "quake3/collision/data.hpp"
#include "quake3/collision/plain_trace.hpp"
#include "quake3/collision/tree.hpp"
#include "quake3/collision/tuned_trace.hpp"
#include "quake3/frame.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3 {
namespace {

using collision::Capsule;
using collision::Sweep;

Trace sweep_model(const collision::Data& data, std::int32_t model, const Sweep& sweep) {
    Trace trace;
    if (!data.tuned || !tuned_trace(data.geometry, *data.tuned, data.tuned->roots[model], sweep, trace)) {
        plain_trace(data.geometry, data.geometry.models[model].root, sweep, trace);
    }
    return trace;
}

Vec3 point_along(const TraceQuery& query, float fraction) {
    return with_x86_nan(lerp(query.start, query.end, fraction), query.end, query.start);
}

// The engine centres the box, moves into the model's space, and then centres it again. It turns the move and
// a capsule's axis, but never a box.
Trace trace_placed(const TraceQuery& query, const Placement& placement, const auto& sweep_local) {
    const Sweep centred(query);
    TraceQuery local{centred.start - placement.origin,
                     centred.end - placement.origin,
                     {centred.lo, centred.hi},
                     query.mask,
                     query.capsule};
    Capsule capsule = centred.capsule;
    std::optional<Frame> frame;
    if (placement.angles != Vec3{}) {
        frame.emplace(placement.angles);
        local.start = frame->to_local(local.start);
        local.end = frame->to_local(local.end);
        capsule.axis = Vec3{frame->rows[0][2], -frame->rows[1][2], frame->rows[2][2]} * capsule.axis[2];
    }
    Trace trace = sweep_local(Sweep(local, &capsule));
    if (frame && trace.fraction != 1) trace.plane.normal = frame->to_world(trace.plane.normal);
    trace.end = point_along(query, trace.fraction);
    return trace;
}

// The one brush of an entity box. The engine gives its negative sides the types 3 to 5.
struct BoxBrush {
    explicit BoxBrush(const Bounds& box) : brush{box, contents::body} {
        for (std::uint8_t axis = 0; axis < 3; ++axis) {
            Plane& upper = sides[std::size_t{2} * axis].plane;
            Plane& lower = sides[std::size_t{2} * axis + 1].plane;
            upper = {{}, box.maxs[axis], axis, 0};
            lower = {{},
                     -box.mins[axis],
                     static_cast<std::uint8_t>(non_axial + axis),
                     static_cast<std::uint8_t>(1 << axis)};
            upper.normal[axis] = 1;
            lower.normal[axis] = -1;
        }
    }

    collision::Brush brush;
    std::array<collision::Side, 6> sides{};
};

}  // namespace

Bounds CollisionModel::bounds() const {
    return data_->geometry.models[index_].bounds;
}

Trace CollisionModel::trace(const TraceQuery& query) const {
    Trace trace = sweep_model(*data_, index_, Sweep(query));
    trace.end = trace.fraction == 1 ? query.end : point_along(query, trace.fraction);
    return trace;
}

Trace CollisionModel::trace(const TraceQuery& query, const Placement& placement) const {
    return trace_placed(query, placement,
                        [&](const Sweep& sweep) { return sweep_model(*data_, index_, sweep); });
}

void CollisionModel::trace(std::span<const TraceQuery> queries, std::span<Trace> results,
                           unsigned jobs) const {
    constexpr std::size_t chunk = 512;
    const std::size_t count = std::min(queries.size(), results.size());
    parallel_for((count + chunk - 1) / chunk, jobs, [&](std::size_t number) {
        for (std::size_t i = number * chunk; i < std::min(count, (number + 1) * chunk); ++i)
            results[i] = trace(queries[i]);
    });
}

std::int32_t CollisionModel::contents(const Vec3& point) const {
    const collision::Geometry& geometry = data_->geometry;
    const collision::Leaf& leaf =
        geometry.leafs[leaf_containing(geometry, geometry.models[index_].root, point)];
    std::int32_t found = 0;
    for (const std::int32_t index : leaf.brushes.of(geometry.leaf_items)) {
        const collision::Brush& brush = geometry.brushes[index];
        if (brush_contains(brush, brush.sides.of(geometry.sides), point)) found |= brush.contents;
    }
    return found;
}

std::int32_t CollisionModel::contents(const Vec3& point, const Placement& placement) const {
    const Vec3 moved = point - placement.origin;
    return contents(placement.angles == Vec3{} ? moved : Frame(placement.angles).to_local(moved));
}

Trace EntityBox::trace(const TraceQuery& query) const {
    return trace_placed(query, {origin}, [&](const Sweep& sweep) {
        Trace trace;
        if ((sweep.mask & contents::body) == 0) return trace;
        if (sweep.stands_still) {
            if (touches(sweep.bounds(), box)) collision::stop_inside(contents::body, trace);
        } else if (collision::comes_near(sweep.bounds(), box)) {
            clip_to_brush(sweep, BoxBrush(box).sides, contents::body, trace);
        }
        return trace;
    });
}

std::int32_t EntityBox::contents(const Vec3& point) const {
    const BoxBrush solid(box);
    return brush_contains(solid.brush, solid.sides, point - origin) ? contents::body : 0;
}

}  // namespace urtext::quake3
