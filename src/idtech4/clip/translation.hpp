// The engine's rules for one feature of a body that moves straight, against one feature of a model.
#pragma once

#include "idtech4/clip/query.hpp"

namespace urtext::idtech4::clip {

/// In the model's space. `step` is not always exactly `end - start`.
struct Move {
    Vec3 start, end, step;
};

/// What stands for a fraction where there is no hit.
constexpr float no_hit = 1;

/// How far from `a` to `b` a point comes within the clearance of a plane's front. It may be negative.
inline float fraction_to_plane(const CmPlane& plane, const Vec3& a, const Vec3& b) {
    const float first = height_over(plane, a);
    const float last = height_over(plane, b);
    if (!std::signbit(last - clearance) || std::signbit(first) || first - last <= 0) return no_hit;
    return (first - clearance) / (first - last);
}

constexpr float at_least_zero(float fraction) {
    return std::max(fraction, 0.0f);
}

inline std::array<Corridor, 2> corridors_of(const Move& move) {
    const auto [left, down] = perpendiculars(normalised(move.step));
    return {Corridor{plane_through(move.start, left)}, Corridor{plane_through(move.start, down)}};
}

inline Hit hit_of_shape_vertex(const Model& model, std::int32_t polygon, std::int32_t vertex,
                               const Vec3& place, const Vec3& step, float fraction) {
    return model.hit_on_face(polygon, HitKind::shape_vertex, lerp(place, place + step, fraction), vertex);
}

inline Hit hit_of_model_vertex(const Model& model, std::int32_t polygon, std::int32_t vertex,
                               std::int32_t face, const CmPlane& plane, const Vec3& step, float fraction) {
    Hit hit = model.hit_on(polygon, HitKind::model_vertex, flipped(plane));
    hit.point = lerp(model.vertices[vertex], model.vertices[vertex] - step, fraction);
    hit.model_feature = vertex;
    hit.shape_feature = face;
    return hit;
}

/// The plane through `anchor` that holds the directions of two edges, with `outside` in front.
inline CmPlane plane_of_edges(const Vec3& first, const Vec3& second, const Vec3& anchor,
                              const Vec3& outside) {
    const CmPlane plane = plane_through(anchor, normalised(cross(first, second)));
    return height_over(plane, outside) < 0 ? flipped(plane) : plane;
}

/// One edge of a shape, with the surface that it sweeps.
class SweptEdge {
public:
    SweptEdge(const Vec3& tail, const Vec3& head, const Vec3& step)
        : tail_(tail), head_(head), line_(line_through(tail, head)) {
        const Vec3 g = tail - head;
        swept_ = {g[0] * step[1] - g[1] * step[0], g[0] * step[2] - g[2] * step[0],
                  g[1] * step[2] - g[2] * step[1]};
    }

    const Line& line() const { return line_; }

    /// For an edge of the model that passes through the swept surface.
    float fraction_to(const ModelEdge& edge) const {
        const Vec3 lift = edge.normal * clearance;
        const Line widened = line_through(edge.ends[0] + lift, edge.ends[1] + lift);
        const float rate = rate_of(edge.line);
        const float widened_rate = rate_of(widened);
        if (rate == 0 || widened_rate == 0) return no_hit;
        const auto share = [](float apart, float by) { return apart == 0 ? 0 : -apart / by; };
        const float touching = share(passing(line_, edge.line), rate);
        const float near = share(passing(line_, widened), widened_rate);
        return touching < std::max(near, 0.0f) ? no_hit : at_least_zero(near);
    }

    Hit hit_on(const Model& model, std::int32_t polygon, std::int32_t edge, std::int32_t own_number) const {
        const auto& [first, second] = model.edge_shapes[std::abs(edge)].ends;
        Hit hit =
            model.hit_on(polygon, HitKind::edge, plane_of_edges(second - first, head_ - tail_, first, tail_));
        const CmPlane swept = plane_through(tail_, {swept_[2], -swept_[1], swept_[0]});
        const float height = height_over(swept, first);
        const float span = height - height_over(swept, second);
        const bool is_parallel = model.rules.guards_parallel_edges && std::abs(span) <= 0x1p-23f;
        hit.point = lerp(first, second, is_parallel ? 0 : height / span);
        hit.model_feature = edge;
        hit.shape_feature = own_number;
        return hit;
    }

private:
    float rate_of(const Line& other) const {
        return other[4] * swept_[0] + other[5] * swept_[1] + other[2] * swept_[2];
    }

    Vec3 tail_, head_;
    Line line_;
    Vec3 swept_{};
};

}  // namespace urtext::idtech4::clip
