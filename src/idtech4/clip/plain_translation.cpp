#include "idtech4/clip/plain_walk.hpp"

namespace urtext::idtech4::clip::plain {
namespace {

class Translation {
public:
    Translation(const Query& query, const Move& move, Findings& findings)
        : query_(query), model_(query.model), move_(move), findings_(findings), body_(query) {
        choose_leading_features();
        for (std::int32_t i = 0; body_.shape != nullptr && i < body_.vertex_count(); ++i) {
            if (leading_vertices_[i]) include_point(size_, body_.vertices[i] - move.start);
        }
        for (Corridor& corridor : corridors_) {
            float farthest = 0;
            for (std::int32_t i = 0; body_.shape != nullptr && i < body_.vertex_count(); ++i) {
                if (leading_vertices_[i])
                    farthest = std::max(farthest, std::abs(height_over(corridor.plane, body_.vertices[i])));
            }
            corridor.reach += farthest;
        }
        box_ = sweep_box(move.start, move.end, size_);
    }

    void run() { walk(model_, extent_of(size_), *this, {0, 1, move_.start, move_.end}); }
    float horizon() const { return is_over_ ? -1 : findings_.fraction; }

    void visit(const CmNode& node) {
        for (const std::int32_t index : node.polygons.of(model_.node_members)) {
            if (!is_over_ && polygons_.insert(index).second) test_polygon(index);
        }
    }

private:
    void choose_leading_features() {
        if (body_.shape == nullptr) leading_vertices_[0] = true;
        for (std::int32_t face = 0; face < body_.face_count(); ++face) {
            const float facing = dot(body_.normals[face], move_.step);
            leading_faces_[face] = facing > 0 || (facing == 0 && !body_.shape->is_convex);
            if (!leading_faces_[face]) continue;
            for (const std::int32_t edge : edges_of(body_.shape->faces[face]))
                leading_edges_[std::abs(edge) - 1] = leading_vertices_[body_.shape->tail_of(edge)] = true;
        }
    }

    void test_polygon(std::int32_t index) {
        const CmPolygon& polygon = model_.polygons[index];
        const CentredBox centred(polygon.bounds);
        if ((model_.contents_of(polygon) & query_.mask) == 0 || !touches(box_, polygon.bounds) ||
            dot(polygon.plane.normal, move_.step) > 0 || corridors_[0].misses(centred) ||
            corridors_[1].misses(centred))
            return;
        const Prospect prospect =
            body_.shape == nullptr ? Prospect::test : prospect_of(model_, CentredBox(box_), polygon.plane);
        is_over_ = prospect == Prospect::end;
        if (prospect != Prospect::test) return;

        const float before = findings_.fraction;
        for (std::int32_t vertex = 0; vertex < body_.vertex_count(); ++vertex) {
            if (leading_vertices_[vertex]) try_shape_vertex(vertex, index);
        }
        for (std::int32_t edge = 1; edge <= body_.edge_count(); ++edge) {
            if (leading_edges_[edge - 1]) try_shape_edge(edge, index);
        }
        for_new_vertices(model_, polygon, edges_, vertices_,
                         [&](std::int32_t vertex) { try_model_vertex(vertex, index); });
        if (findings_.fraction < before)
            box_ = sweep_box(move_.start, move_.start + move_.step * findings_.fraction, size_);
        is_over_ = findings_.is_final();
    }

    bool passes_behind(const Vec3& vertex, const Line& edge) const {
        const Line ray = ray_from(vertex, move_.step);
        return std::signbit(body_.shape == nullptr ? passing(ray, edge) : passing(edge, ray));
    }

    void try_shape_vertex(std::int32_t vertex, std::int32_t polygon) {
        const Vec3& place = body_.vertices[vertex];
        const float fraction = fraction_to_plane(model_.polygons[polygon].plane, place, place + move_.step);
        if (!(fraction < findings_.fraction)) return;
        for (const std::int32_t edge : model_.edges_of(model_.polygons[polygon])) {
            if (passes_behind(place, model_.edge_shapes[std::abs(edge)].line) != (edge < 0)) return;
        }
        const float at = at_least_zero(fraction);
        findings_.add(at,
                      [&] { return hit_of_shape_vertex(model_, polygon, vertex, place, move_.step, at); });
        if (findings_.gathers() && body_.shape != nullptr) leading_vertices_[vertex] = false;
    }

    bool meets_behind(const Vec3& model_vertex, const Line& shape_edge) const {
        return std::signbit(passing(ray_from(model_vertex, -move_.step), shape_edge));
    }

    void try_shape_edge(std::int32_t own_number, std::int32_t polygon) {
        const auto [tail, head] = body_.ends_of(own_number);
        const SweptEdge swept(tail, head, move_.step);
        for (const std::int32_t number : model_.edges_of(model_.polygons[polygon])) {
            const ModelEdge& edge = model_.edge_shapes[std::abs(number)];
            if (model_.edges[std::abs(number)].internal != 0 || edges_.contains(std::abs(number)) ||
                passes_behind(tail, edge.line) == passes_behind(head, edge.line) ||
                meets_behind(edge.ends[0], swept.line()) == meets_behind(edge.ends[1], swept.line()))
                continue;
            if (const float at = swept.fraction_to(edge); at < findings_.fraction)
                findings_.add(at, [&] { return swept.hit_on(model_, polygon, number, own_number); });
        }
    }

    void try_model_vertex(std::int32_t vertex, std::int32_t polygon) {
        const Vec3& place = model_.vertices[vertex];
        for (std::int32_t face = 0; holds(box_, place) && face < body_.face_count(); ++face) {
            const CmPlane plane = body_.plane_of(face);
            const float fraction = fraction_to_plane(plane, place, place - move_.step);
            const auto is_inside = [&](std::int32_t edge) {
                return meets_behind(place, body_.line_of(edge)) == (edge < 0);
            };
            if (!leading_faces_[face] || !(fraction < findings_.fraction) ||
                !std::ranges::all_of(edges_of(body_.shape->faces[face]), is_inside))
                continue;
            const float at = at_least_zero(fraction);
            findings_.add(at, [&] {
                return hit_of_model_vertex(model_, polygon, vertex, face, plane, move_.step, at);
            });
        }
    }

    const Query& query_;
    const Model& model_;
    const Move& move_;
    Findings& findings_;
    const PlacedShape body_;
    std::array<bool, most_features> leading_vertices_{}, leading_edges_{}, leading_faces_{};
    Bounds size_ = query_.shape == nullptr ? Bounds() : no_bounds;
    std::array<Corridor, 2> corridors_ = corridors_of(move_);
    Bounds box_;
    Marks polygons_, edges_, vertices_;
    bool is_over_ = false;
};

}  // namespace

void translate(const Query& query, const Move& move, Findings& findings) {
    Translation(query, move, findings).run();
}

}  // namespace urtext::idtech4::clip::plain
