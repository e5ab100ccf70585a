#include "idtech4/clip/rotation.hpp"

#include "core/portable_math.hpp"

namespace urtext::idtech4::clip {
namespace {

/// Of a*t*t + 2*b*t + c, as seen in the direction of the angle.
std::optional<std::array<double, 2>> roots_of(double a, double b, double c, float angle) {
    const double sign = angle < 0 ? -1 : 1;
    if (a == 0) return b == 0 ? std::nullopt : std::optional(std::array{sign * (-c / (2 * b)), sign * 1e10});
    const double discriminant = b * b - c * a;
    if (!(discriminant > 0)) return std::nullopt;
    const double w = b > 0 ? -b + std::sqrt(discriminant) : -b - std::sqrt(discriminant);
    return std::array{sign * (w / a), sign * (c / w)};
}

template <class T>
T with_sign_of(float angle, const T& value) {
    return angle < 0 ? -value : value;
}

Terms terms_of(const Line& p, const Line& q) {
    return {f64(q[0] * p[4] + q[4] * p[0]), f64(q[1] * p[2] - q[2] * p[1] + q[5] * p[3] - q[3] * p[5]),
            f64(q[1] * p[5] + q[2] * p[3] + q[5] * p[1] + q[3] * p[2])};
}

bool passes_inside(const Line& heading, const Line& edge, std::int32_t number) {
    const float side = passing(heading, edge);
    return number > 0 ? !(side < 0) : !(side > 0);
}

Line line_of(const Shape& shape, std::int32_t edge, std::span<const Vec3> vertices) {
    const auto [tail, head] = shape.edge(edge).vertices;
    return line_through(vertices[tail], vertices[head]);
}

}  // namespace

Arc::Arc(const Query& query, const RotationQuery& rotation, const Turn& from, const Turn& to)
    : degrees(to.degrees - from.degrees), query_(query), step_(from.degrees == 0 ? to : Turn(degrees)) {
    const Vec3& u = rotation.direction;
    const Vec3 pivot = rotation.pivot - rotation.placement.origin;
    const Vec3 nearest = pivot - u * (dot(u, pivot) - dot(u, query.shift));
    const float radius = magnitude(query.shift - nearest);
    const float rest = radius * radius - 1024;
    slack = rest > 0 ? radius - square_root(rest) : radius;
    centre = query.into_model(nearest);
    direction = query.into_model(u);
    const auto [left, down] = perpendiculars(direction);
    flat_axes = {left, -down};
    if (from.degrees != 0) start_turn = from.about(direction);
    end_turn = to.about(direction);
    tangent = whole_tangent_ = std::abs(step_.half_tangent());
}

float Arc::fraction() const {
    return tangent == whole_tangent_ ? 1 : std::abs(math::atan2(tangent, 1.0f) * (360 / pi) / degrees);
}

Bounds Arc::box_of(const Vec3& start, const Vec3& end) const {
    const Vec3 foot = foot_of(start);
    const Vec3 first_way = cross(start - foot, direction);
    const Vec3 last_way = cross(end - foot, direction);
    Bounds box{start, start};
    include_point(box, end);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!are_opposite(first_way[axis], last_way[axis])) continue;
        const float most = square_root(squared(start - foot) * (1 - direction[axis] * direction[axis]));
        if (0.5f * (start[axis] + end[axis]) - foot[axis] > 0) {
            box.maxs[axis] = foot[axis] + most;
        } else {
            box.mins[axis] = foot[axis] - most;
        }
    }
    return widened(box, margin);
}

Vec3 Arc::spun(const Vec3& point, float by) const {
    if (by == 0) return point;
    const Vec3 offset = point - centre;
    const Vec3 along = direction * dot(offset, direction);
    const Vec3 across = offset - along;
    const double square = f64(by * by);
    const double scale = 1 / (1 + square);
    return across * f32((1 - square) * scale) - cross(direction, across) * f32(2 * f64(by) * scale) + along +
           centre;
}

// It gives the nearest hit's own tangent if no root comes sooner.
std::optional<float> Arc::first_root(const Terms& terms, float least, float angle) const {
    const auto roots = roots_of(terms[0] - terms[2], terms[1], terms[0] + terms[2], angle);
    if (!roots) return std::nullopt;
    float first = tangent;
    for (const double root : *roots) {
        if (root >= f64(least) && root < f64(first)) first = f32(root);
    }
    return with_sign_of(angle, first);
}

// What starts within the clearance and moves away can only hit after it has turned back.
std::optional<float> Arc::from_close_start(const Terms& exact, const Terms& widened, double rate,
                                           float angle) const {
    if (rate <= 0) return 0;
    const auto roots = roots_of(-exact[1], -exact[2], exact[1], angle);
    if (!roots) return std::nullopt;
    const double farthest = std::max((*roots)[0], (*roots)[1]);
    if (!(farthest >= 0) || f32(farthest) >= tangent) return std::nullopt;
    return first_root(widened, f32(farthest), angle).value_or(with_sign_of(angle, f32(farthest)));
}

std::optional<Arc::Meeting> Arc::meeting(const Vec3& start, const Vec3& end, const CmPlane& plane,
                                         float angle) const {
    const CmPlane lifted{plane.normal, plane.distance + clearance};
    const Vec3 foot = foot_of(start);
    const auto way_at = [&](const Vec3& point) {
        return with_sign_of(angle, cross(point - foot, direction));
    };
    const float foot_height = height_over(lifted, foot);
    if (foot_height * foot_height > squared(start - foot)) return std::nullopt;
    if (dot(way_at(start), plane.normal) >= 0 &&
        (height_over(lifted, end) >= 0 || dot(way_at(end), plane.normal) > 0))
        return std::nullopt;

    const Vec3 x = flat(start);
    const Vec3 y{dot(plane.normal, flat_axes[0]), dot(plane.normal, flat_axes[1]),
                 dot(plane.normal, direction)};
    const Terms terms{f64(y[2] * x[2]) + f64(height_over(lifted, centre)), f64(y[0] * x[1] - y[1] * x[0]),
                      f64(y[0] * x[0] + y[1] * x[1])};
    const std::optional<float> found =
        height_over(lifted, start) <= closeness
            ? from_close_start(terms, terms, with_sign_of(angle, terms[1]), angle)
            : first_root(terms, 0, angle);
    if (!found || !(std::abs(*found) < tangent)) return std::nullopt;
    const Vec3 point = spun(start, *found);
    return Meeting{std::abs(*found), point, ray_from(point, way_at(point))};
}

void Arc::try_shape_vertex(std::int32_t vertex, const Vec3& start, const Vec3& end, std::int32_t polygon) {
    const Model& model = query_.model;
    const std::optional<Meeting> met = meeting(start, end, model.polygons[polygon].plane, degrees);
    if (!met) return;
    for (const std::int32_t edge : model.edges_of(model.polygons[polygon])) {
        if (!passes_inside(met->heading, model.edge_shapes[std::abs(edge)].line, edge)) return;
    }
    tangent = met->tangent;
    hit = model.hit_on_face(polygon, HitKind::shape_vertex, met->point, vertex);
}

void Arc::try_model_vertex(std::int32_t face, const CmPlane& plane, std::span<const Vec3> vertices,
                           std::int32_t polygon, std::int32_t vertex) {
    const Vec3& place = query_.model.vertices[vertex];
    if (squared(place - foot_of(place)) < least_squared_radius) return;
    if (!model_turn_) model_turn_ = step_.reversed().about(direction);
    const std::optional<Meeting> met = meeting(place, moved(place, *model_turn_), plane, -degrees);
    if (!met) return;
    for (const std::int32_t edge : edges_of(query_.shape->faces[face])) {
        if (!passes_inside(met->heading, line_of(*query_.shape, edge, vertices), edge)) return;
    }
    tangent = met->tangent;
    hit = query_.model.hit_on(polygon, HitKind::model_vertex, plane_through(place, -plane.normal));
    hit.point = place;
    hit.model_feature = vertex;
    hit.shape_feature = face;
}

std::optional<float> Arc::edge_tangent(const Vec3& tail, const Vec3& head, const ModelEdge& edge,
                                       bool is_backward) const {
    const Line own = line_through(flat(tail), flat(head));
    const Line line = line_through(tail, head);
    if (!are_opposite(passing(line, edge.line), passing(line, line_of_close_start(edge))))
        return first_root(terms_of(own, flat_line(edge, is_backward, clearance)), 0, degrees);
    const Terms widened = terms_of(own, flat_line(edge, is_backward, clearance + closeness));
    const Terms exact = terms_of(
        own, line_through(flat(edge.ends[is_backward ? 1 : 0]), flat(edge.ends[is_backward ? 0 : 1])));
    const double rate = exact[0] + exact[2] <= 0 ? -exact[1] : exact[1];
    return from_close_start(exact, widened, with_sign_of(degrees, rate), degrees);
}

void Arc::try_edges(std::int32_t own_number, const Vec3& tail, const Vec3& head, std::int32_t polygon,
                    std::int32_t edge) {
    const ModelEdge& other = query_.model.edge_shapes[std::abs(edge)];
    const std::optional<float> found = edge_tangent(tail, head, other, edge < 0);
    if (!found || !(std::abs(*found) < tangent)) return;

    // The lines meet there. The edges themselves may still pass one another.
    const Vec3 a = spun(tail, *found);
    const Vec3 b = spun(head, *found);
    const Vec3& c = other.ends[edge < 0 ? 1 : 0];
    const Vec3& d = other.ends[edge < 0 ? 0 : 1];
    const Vec3 way_of_a = cross(a - centre, direction);
    const Vec3 way_of_b = cross(b - centre, direction);
    const Vec3 way = with_sign_of(degrees, squared(way_of_a) > squared(way_of_b) ? way_of_a : way_of_b);
    const auto misses = [&](const Line& line, const Vec3& first, const Vec3& second) {
        return are_opposite(passing(line, ray_from(first, way)), -passing(line, ray_from(second, way)));
    };
    if (misses(line_through(a, b), c, d) || misses(line_through(c, d), a, b)) return;
    const CmPlane swept = plane_through(c, cross(d - c, way));
    const float first_height = height_over(swept, a);
    const float last_height = height_over(swept, b);
    if (first_height == last_height) return;
    const Vec3 point = lerp(a, b, first_height / (first_height - last_height));
    if (squared(point - foot_of(point)) < least_squared_radius) return;

    tangent = std::abs(*found);
    hit = query_.model.hit_on(polygon, HitKind::edge, plane_of_edges(b - a, d - c, c, tail));
    hit.point = point;
    hit.model_feature = edge;
    hit.shape_feature = own_number;
}

}  // namespace urtext::idtech4::clip
