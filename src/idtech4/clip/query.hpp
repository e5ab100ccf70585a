// What the plain and the tuned code share: a query in the model's own space, and the walk down the tree.
#pragma once

#include "idtech4/clip/model.hpp"
#include "idtech4/clip/shape.hpp"
#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4::clip {

/// How far short of a surface a move stops.
constexpr float clearance = 0.25f;
/// What the engine adds to every box and reach.
constexpr float margin = 1;

/// As `axis != identity_axis`, with one branch in place of eighteen.
inline bool is_turned(const Axis& axis) {
    const auto bits = [&](std::size_t row, std::size_t column) {
        return std::bit_cast<std::uint32_t>(axis[row][column]);
    };
    constexpr auto one = std::bit_cast<std::uint32_t>(1.0f);
    const std::uint32_t off_diagonal =
        bits(0, 1) | bits(0, 2) | bits(1, 0) | bits(1, 2) | bits(2, 0) | bits(2, 1);
    return (off_diagonal << 1 | (bits(0, 0) ^ one) | (bits(1, 1) ^ one) | (bits(2, 2) ^ one)) != 0;
}

/// Brings a body into a model's space. As in the engine, an identity is not applied, which keeps each -0.
struct Query {
    Query(const Model& target, const Body& body, const Placement& placement, const Vec3& start)
        : model(target),
          shape(shape_of(body)),
          mask(body.mask),
          is_body_turned(shape != nullptr && is_turned(body.axis)),
          is_model_turned(is_turned(placement.axis)),
          body_axis(body.axis),
          model_axis(placement.axis),
          shift(start - placement.origin) {}

    /// Null for a point.
    static const Shape* shape_of(const Body& body) {
        return body.shape == nullptr || Shape::of(*body.shape).is_point ? nullptr : &Shape::of(*body.shape);
    }

    Vec3 into_model(const Vec3& v) const {
        return is_model_turned ? Vec3{dot(v, model_axis[0]), dot(v, model_axis[1]), dot(v, model_axis[2])}
                               : v;
    }

    Vec3 as_body_turns(const Vec3& v) const { return is_body_turned ? turned(v, body_axis) : v; }

    /// Where the body's centre is when the body is at `offset` from the model's origin.
    [[gnu::always_inline]] Vec3 centre_at(const Vec3& offset) const {
        return into_model(shape != nullptr ? offset + as_body_turns(shape->centre) : offset);
    }

    Vec3 placed(const Vec3& vertex) const { return into_model(as_body_turns(vertex) + shift); }

    /// For the faces' normals, if either is turned.
    Axis whole_turn() const {
        if (!is_model_turned) return body_axis;
        return is_body_turned ? product(body_axis, transposed(model_axis)) : transposed(model_axis);
    }

    const Model& model;
    const Shape* const shape;
    const std::uint32_t mask;
    const bool is_body_turned, is_model_turned;
    const Axis& body_axis;
    const Axis& model_axis;
    const Vec3 shift;
};

/// A part of the line that the body's centre follows.
struct Stretch {
    float from = 0, to = 1;
    Vec3 start, end;

    Stretch until(float share) const {
        return {from, from + (to - from) * share, start, lerp(start, end, share)};
    }
    Stretch after(float share) const {
        return {from + (to - from) * share, to, lerp(start, end, share), end};
    }
};

/// Where a stretch that comes within `extent` of a node's plane leaves the near side, and enters the far one.
/// The heights are those of its ends over that plane.
struct Crossing {
    Crossing(float start_height, float end_height, float extent) : is_back_near(start_height < end_height) {
        // For equal heights this is infinite, and both sides get the whole stretch.
        const float scale = 1 / (start_height - end_height);
        const auto share = [&](float height) { return std::max(0.0f, std::min(1.0f, height * scale)); };
        const float lower = share(start_height - extent);
        const float upper = share(start_height + extent);
        leaves = std::max(lower, upper);
        enters = std::min(lower, upper);
    }

    bool is_back_near;
    float leaves, enters;
};

/// How far a body reaches from its centre on each axis, given its box around that.
inline Vec3 extent_of(const Bounds& size, float slack = 0) {
    const auto on = [&](std::size_t i) {
        return std::max(std::abs(size.mins[i]), std::abs(size.maxs[i])) + slack + margin;
    };
    return {on(0), on(1), on(2)};
}

inline Bounds sweep_box(const Vec3& start, const Vec3& end, const Bounds& size) {
    Bounds line{start, start};
    include_point(line, end);
    return widened({line.mins + size.mins, line.maxs + size.maxs}, margin);
}

/// A plane along the body's way, and how far from it the body reaches.
struct Corridor {
    CmPlane plane;
    float reach = margin;

    bool misses(const CentredBox& box) const { return box.is_beyond(plane, reach); }
};

/// What a shape's sweep box says of a polygon.
enum class Prospect {
    test,
    skip,
    end,  ///< It is wholly in front of one face of a convex model, so it can hit none.
};

inline Prospect prospect_of(const Model& model, const CentredBox& sweep, const CmPlane& plane) {
    const Side side = sweep.side_of(plane);
    if (side == Side::across) return Prospect::test;
    return side == Side::front && model.is_convex ? Prospect::end : Prospect::skip;
}

/// The nearest hit of a straight move so far, or all its hits.
class Findings {
public:
    explicit Findings(Hit& nearest) : next_(&nearest) {}
    /// It must not be empty.
    explicit Findings(std::span<Hit> room) : next_(room.data()), end_(room.data() + room.size()) {}

    bool gathers() const { return end_ != nullptr; }
    std::size_t room_left() const { return end_ - next_; }
    /// Whether nothing more can change them.
    bool is_final() const { return fraction == 0 || next_ == end_; }

    /// The hit is made where it stays, since copying what was just written stalls the processor.
    void add(float at, const auto& make_hit) {
        if (next_ == end_) return;
        new (next_) Hit(make_hit());
        if (gathers()) {
            ++next_;
        } else {
            fraction = at;
        }
    }

    float fraction = 1;

private:
    Hit* next_;
    Hit* end_ = nullptr;
};

}  // namespace urtext::idtech4::clip
