// How queries go down the tree. The order in which they reach leafs decides ties, so it is part of the
// answer.
#pragma once

#include <algorithm>

#include "quake3/collision/geometry.hpp"
#include "quake3/collision/sweep.hpp"
#include "quake3/plane.hpp"

namespace urtext::quake3::collision {

/// A position test looks at no more leafs than these.
constexpr std::size_t most_position_leafs = 1024;

inline std::int32_t leaf_containing(const Geometry& geometry, std::int32_t child, const Vec3& point) {
    while (child >= 0) {
        const Node& node = geometry.nodes[child];
        // The hint keeps this a branch, past which the processor can run ahead. That halves the time.
        if (node_side_of(node.plane, point) < 0) [[unlikely]] {
            child = node.children[1];
        } else {
            child = node.children[0];
        }
    }
    return leaf_of(child);
}

struct BoxSides {
    bool front;
    bool back;
};

template <class AnyPlane>
inline BoxSides sides_of_box(const AnyPlane& plane, const Bounds& box) {
    if (plane.type < non_axial) {
        const bool front_only = plane.dist <= box.mins[plane.type];
        return {front_only || !(plane.dist >= box.maxs[plane.type]), !front_only};
    }
    float farthest = 0;
    float nearest = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float component = plane.normal[axis];
        farthest += component * (component < 0 ? box.mins[axis] : box.maxs[axis]);
        nearest += component * (component < 0 ? box.maxs[axis] : box.mins[axis]);
    }
    const bool front = farthest >= plane.dist;
    const bool back = nearest < plane.dist;
    return {front || !back, back || !front};  // A box on neither side counts as on both.
}

/// Calls `visit(leaf)` for each leaf that the box touches, front first, while it returns true.
template <class Visit>
bool visit_box_leafs(const Geometry& geometry, std::int32_t child, const Bounds& box, Visit&& visit) {
    while (child >= 0) {
        const Node& node = geometry.nodes[child];
        const auto [front, back] = sides_of_box(node.plane, box);
        if (front && back && !visit_box_leafs(geometry, node.children[0], box, visit)) return false;
        child = node.children[back ? 1 : 0];
    }
    return visit(leaf_of(child));
}

/// The piece of a move that steers the walk below a node. Brushes and patches always see the whole move.
struct Piece {
    Vec3 from;
    Vec3 to;
    float from_fraction;
    float to_fraction;

    Piece up_to(float part) const {
        return {from, lerp(from, to, part), from_fraction,
                from_fraction + (to_fraction - from_fraction) * part};
    }

    Piece on_from(float part) const {
        return {lerp(from, to, part), to, from_fraction + (to_fraction - from_fraction) * part, to_fraction};
    }
};

/// How far from a node's plane a move counts as touching it. The engine does not work it out for a sloped
/// plane.
inline float node_margin(const Sweep& sweep, std::uint8_t plane_type) {
    constexpr float sloped_margin = 2048;
    if (sweep.is_ray) return 0;
    return plane_type < non_axial ? sweep.hi[plane_type] : sloped_margin;
}

/// How a piece that touches both sides of a node is shared between its children.
struct Split {
    /// t1 and t2 are the distances of the piece's ends from the plane.
    Split(float t1, float t2, float margin) : first_child(t1 < t2 ? 1 : 0) {
        if (!std::islessgreater(t1, t2)) return;
        // Without a branch on the direction, which cannot be predicted.
        const float towards = std::copysign(1.0f, t1 - t2);
        const double inverse = f64(1 / (t1 - t2));
        const double until = f64(t1 + towards * margin) + f64(clip_epsilon);
        const double from = f64(t1 - towards * margin) - f64(towards * clip_epsilon);
        first_until = std::min(std::max(f32(until * inverse), 0.0f), 1.0f);
        second_from = std::min(std::max(f32(from * inverse), 0.0f), 1.0f);
    }

    std::size_t first_child;
    float first_until = 1;
    float second_from = 0;
};

}  // namespace urtext::quake3::collision
