#include "idtech4/clip/plain_walk.hpp"

namespace urtext::idtech4::clip::plain {
namespace {

class Rotation {
public:
    Rotation(const Query& query, Arc& arc) : query_(query), model_(query.model), arc_(arc), body_(query) {
        const Vec3 centre = query.centre_at(query.shift);
        chord_ = {0, 1, arc.at_start(centre), arc.at_end(centre)};
        corridor_.plane = plane_through(chord_.start, arc.direction);
        float farthest = 0;
        for (Vec3& vertex : body_.vertices) {
            ends_.push_back(arc.at_end(vertex));
            vertex = arc.at_start(vertex);
            include(box_, boxes_.emplace_back(arc.box_of(vertex, ends_.back())));
            moves_.push_back(body_.shape == nullptr ||
                             squared(vertex - arc.foot_of(vertex)) > least_squared_radius);
            farthest = std::max(farthest, std::abs(height_over(corridor_.plane, vertex)));
        }
        corridor_.reach += farthest;
        is_pierced_ = body_.shape != nullptr && body_.shape->is_convex &&
                      (chord_.start == arc.centre || has_face_on_line());
    }

    void run() {
        const Bounds size{box_.mins - chord_.start, box_.maxs - chord_.start};
        walk(model_, extent_of(body_.shape == nullptr ? Bounds() : size, arc_.slack), *this, chord_);
    }

    float horizon() const { return is_over_ ? -1 : 1; }

    void visit(const CmNode& node) {
        for (const std::int32_t index : node.polygons.of(model_.node_members)) {
            if (!is_over_ && polygons_.insert(index).second) test_polygon(index);
        }
    }

private:
    bool has_face_on_line() const {
        const auto is_inside = [&](std::int32_t edge) {
            return std::signbit(passing(ray_from(arc_.centre, arc_.direction), body_.line_of(edge))) ==
                   (edge < 0);
        };
        for (std::int32_t face = 0; face < body_.face_count(); ++face) {
            if (dot(body_.normals[face], arc_.direction) <= 0 &&
                std::ranges::all_of(edges_of(body_.shape->faces[face]), is_inside))
                return true;
        }
        return false;
    }

    void test_polygon(std::int32_t index) {
        const CmPolygon& polygon = model_.polygons[index];
        if ((model_.contents_of(polygon) & query_.mask) == 0 || !touches(box_, polygon.bounds) ||
            (is_pierced_ && height_over(polygon.plane, chord_.start) < 0) ||
            corridor_.misses(CentredBox(polygon.bounds)))
            return;
        const Prospect prospect = prospect_of(model_, CentredBox(box_), polygon.plane);
        is_over_ = prospect == Prospect::end;
        if (prospect != Prospect::test) return;

        for (std::int32_t vertex = 0; vertex < body_.vertex_count(); ++vertex) {
            if (moves_[vertex] && !is_behind(vertex, polygon) && may_reach(boxes_[vertex], polygon))
                arc_.try_shape_vertex(vertex, body_.vertices[vertex], ends_[vertex], index);
        }
        for (std::int32_t edge = 1; edge <= body_.edge_count(); ++edge) try_shape_edge(edge, index);
        for_new_vertices(model_, polygon, edges_, vertices_,
                         [&](std::int32_t vertex) { try_model_vertex(vertex, index); });
        is_over_ = arc_.tangent == 0;
    }

    bool is_behind(std::int32_t vertex, const CmPolygon& polygon) const {
        return is_pierced_ && std::signbit(height_over(polygon.plane, body_.vertices[vertex]));
    }

    static bool may_reach(const Bounds& box, const CmPolygon& polygon) {
        return touches(box, polygon.bounds) && CentredBox(box).side_of(polygon.plane) == Side::across;
    }

    void try_shape_edge(std::int32_t own_number, std::int32_t index) {
        const CmPolygon& polygon = model_.polygons[index];
        const auto [tail, head] = body_.shape->edge(own_number).vertices;
        Bounds box = boxes_[tail];
        include(box, boxes_[head]);
        if (!(moves_[tail] || moves_[head]) || (is_behind(tail, polygon) && is_behind(head, polygon)) ||
            !may_reach(box, polygon))
            return;
        for (const std::int32_t number : model_.edges_of(polygon)) {
            const auto& [first, second] = model_.edge_shapes[std::abs(number)].ends;
            Bounds around{first, first};
            include_point(around, second);
            if (model_.edges[std::abs(number)].internal == 0 && !edges_.contains(std::abs(number)) &&
                touches(box, around))
                arc_.try_edges(own_number, body_.vertices[tail], body_.vertices[head], index, number);
        }
    }

    void try_model_vertex(std::int32_t vertex, std::int32_t polygon) {
        const Vec3& place = model_.vertices[vertex];
        for (std::int32_t face = 0; face < body_.face_count(); ++face) {
            Bounds box = no_bounds;
            for (const std::int32_t edge : edges_of(body_.shape->faces[face]))
                include(box, boxes_[body_.shape->tail_of(edge)]);
            const CmPlane plane = body_.plane_of(face);
            if (holds(box, place) && !(is_pierced_ && height_over(plane, place) < 0))
                arc_.try_model_vertex(face, plane, body_.vertices, polygon, vertex);
        }
    }

    const Query& query_;
    const Model& model_;
    Arc& arc_;
    PlacedShape body_;
    std::vector<Vec3> ends_;
    std::vector<Bounds> boxes_;
    std::vector<bool> moves_;
    Stretch chord_;
    Corridor corridor_;
    Bounds box_ = no_bounds;
    Marks polygons_, edges_, vertices_;
    bool is_pierced_ = false;  // The line of the turn goes through the shape.
    bool is_over_ = false;
};

}  // namespace

void rotate(const Query& query, Arc& arc) {
    Rotation(query, arc).run();
}

}  // namespace urtext::idtech4::clip::plain
