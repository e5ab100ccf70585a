// The engine's rules for one feature of a body that turns, against one feature of a model. How far it has
// turned is measured by the tangent of half the angle, in which each meeting is the root of a quadratic.
#pragma once

#include "idtech4/clip/translation.hpp"

namespace urtext::idtech4::clip {

/// What is nearer to the line of a turn than the root of this does not count as moving.
constexpr float least_squared_radius = 1.0f / 256;
/// What starts this near to the clearance counts as within it.
constexpr float closeness = 1e-4f;

/// Of k0 + k1 * sin + k2 * cos.
using Terms = std::array<double, 3>;

/// One step of a rotation, of less than half a turn, in the model's space. It keeps the nearest hit so far.
class Arc {
public:
    Arc(const Query& query, const RotationQuery& rotation, const Turn& from, const Turn& to);

    /// Where a placed point is at the start of the step, and at its end.
    Vec3 at_start(const Vec3& point) const { return start_turn ? moved(point, *start_turn) : point; }
    Vec3 at_end(const Vec3& point) const { return moved(point, end_turn); }
    Vec3 foot_of(const Vec3& point) const { return centre + direction * dot(direction, point - centre); }
    /// Around all that a point passes between two places.
    Bounds box_of(const Vec3& start, const Vec3& end) const;

    Vec3 flat(const Vec3& point) const {
        const Vec3 offset = point - centre;
        return {dot(offset, flat_axes[0]), dot(offset, flat_axes[1]), dot(offset, direction)};
    }

    /// The edge in the direction of its polygon, moved out by so much.
    Line flat_line(const ModelEdge& edge, bool is_backward, float distance) const {
        const Vec3 lift = edge.normal * distance;
        return line_through(flat(edge.ends[is_backward ? 1 : 0] + lift),
                            flat(edge.ends[is_backward ? 0 : 1] + lift));
    }

    /// What passes between this and the edge itself starts close.
    static Line line_of_close_start(const ModelEdge& edge) {
        const Vec3 lift = edge.normal * (clearance + closeness);
        return line_through(edge.ends[0] + lift, edge.ends[1] + lift);
    }

    struct Meeting {
        float tangent;
        Vec3 point;
        Line heading;  ///< Of the point, there.
    };

    /// A point with a plane, sooner than the nearest hit. `angle` is the step's, or negated for a point of
    /// the model.
    std::optional<Meeting> meeting(const Vec3& start, const Vec3& end, const CmPlane& plane,
                                   float angle) const;

    // Each of these tests one pair, and keeps the hit if it is the nearest.
    void try_shape_vertex(std::int32_t vertex, const Vec3& start, const Vec3& end, std::int32_t polygon);
    void try_edges(std::int32_t own_number, const Vec3& tail, const Vec3& head, std::int32_t polygon,
                   std::int32_t edge);
    /// `vertices` are the shape's at the start.
    void try_model_vertex(std::int32_t face, const CmPlane& plane, std::span<const Vec3> vertices,
                          std::int32_t polygon, std::int32_t vertex);

    /// Of the step.
    float fraction() const;

    float degrees;
    Vec3 centre, direction;
    std::array<Vec3, 2> flat_axes;
    std::optional<Axis> start_turn;
    Axis end_turn;
    float slack;    ///< How far the arc may lie from its chord.
    float tangent;  ///< At the nearest hit, or at the end. Not negative.
    Hit hit;

private:
    Vec3 moved(const Vec3& point, const Axis& turn) const { return turned(point - centre, turn) + centre; }
    Vec3 spun(const Vec3& point, float by) const;
    std::optional<float> first_root(const Terms& terms, float least, float angle) const;
    std::optional<float> from_close_start(const Terms& exact, const Terms& widened, double rate,
                                          float angle) const;
    std::optional<float> edge_tangent(const Vec3& tail, const Vec3& head, const ModelEdge& edge,
                                      bool is_backward) const;

    const Query& query_;
    Turn step_;
    float whole_tangent_;
    std::optional<Axis> model_turn_;  // Made when it is first needed.
};

}  // namespace urtext::idtech4::clip
