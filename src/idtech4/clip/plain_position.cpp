#include "idtech4/clip/plain_walk.hpp"
#include "idtech4/clip/position.hpp"

namespace urtext::idtech4::clip::plain {
namespace {

class PositionTest {
public:
    explicit PositionTest(const Query& query) : query_(query), model_(query.model), body_(query) {
        for (std::int32_t face = 0; face < body_.face_count(); ++face) faces_.push_back(body_.plane_of(face));
    }

    std::optional<Hit> run() {
        const Vec3 centre = query_.centre_at(query_.shift);
        Bounds size = no_bounds;
        for (const Vec3& vertex : body_.vertices) include_point(size, vertex - centre);
        box_ = sweep_box(centre, centre, size);
        walk(model_, extent_of(size), *this, {0, 1, centre, centre});
        return hit_;
    }

    float horizon() const { return is_over_ || hit_ ? -1 : 1; }

    void visit(const CmNode& node) {
        for (const std::int32_t index : node.brushes.of(model_.node_members)) {
            if (!hit_ && brushes_.insert(index).second) hit_ = in_brush(model_.brushes[index]);
        }
        for (const std::int32_t index : node.polygons.of(model_.node_members)) {
            if (!hit_ && !is_over_ && polygons_.insert(index).second) hit_ = at_polygon(index);
        }
    }

private:
    std::optional<Hit> in_brush(const CmBrush& brush) const {
        if ((brush.contents & query_.mask) == 0 || !touches(box_, brush.bounds)) return std::nullopt;
        const std::span<const CmPlane> planes = brush.planes.of(model_.brush_planes);
        for (std::int32_t vertex = 0; vertex < body_.vertex_count(); ++vertex) {
            const Vec3& place = body_.vertices[vertex];
            if (is_behind_all(place, planes))
                return hit_in_brush(brush, nearest_plane(place, planes, planes.size()), vertex, place);
        }
        return std::nullopt;
    }

    std::optional<Hit> at_polygon(std::int32_t index) {
        const CmPolygon& polygon = model_.polygons[index];
        if ((model_.contents_of(polygon) & query_.mask) == 0 || !touches(box_, polygon.bounds))
            return std::nullopt;
        const Prospect prospect = prospect_of(model_, CentredBox(box_), polygon.plane);
        is_over_ = prospect == Prospect::end;
        if (prospect != Prospect::test) return std::nullopt;
        std::optional<Hit> hit = body_.shape->is_convex ? model_vertex_within(index) : std::nullopt;
        if (!hit) hit = shape_edge_through(index);
        return hit ? hit : model_edge_through(index);
    }

    std::optional<Hit> model_vertex_within(std::int32_t polygon) const {
        for (const std::int32_t edge : model_.edges_of(model_.polygons[polygon])) {
            for (const std::int32_t vertex : model_.edges[std::abs(edge)].vertices) {
                const Vec3& place = model_.vertices[vertex];
                if (is_behind_all(place, faces_))
                    return hit_on_shape(model_, polygon, HitKind::model_vertex,
                                        nearest_plane(place, faces_, faces_.size()), place, {vertex, 0});
            }
        }
        return std::nullopt;
    }

    std::optional<Hit> shape_edge_through(std::int32_t index) const {
        const CmPolygon& polygon = model_.polygons[index];
        for (std::int32_t own_number = 1; own_number <= body_.edge_count(); ++own_number) {
            const auto [tail, head] = body_.ends_of(own_number);
            const bool rises = height_over(polygon.plane, tail) < 0;
            const auto is_inside = [&](std::int32_t edge) {
                return std::signbit(
                           passing(body_.line_of(own_number), model_.edge_shapes[std::abs(edge)].line)) ==
                       (rises != (edge < 0));
            };
            if (rises != (height_over(polygon.plane, head) < 0) &&
                std::ranges::all_of(model_.edges_of(polygon), is_inside))
                return model_.hit_on_face(index, HitKind::edge, rises ? tail : head, own_number);
        }
        return std::nullopt;
    }

    std::optional<Hit> model_edge_through(std::int32_t polygon) const {
        for (const std::int32_t number : model_.edges_of(model_.polygons[polygon])) {
            const ModelEdge& edge = model_.edge_shapes[std::abs(number)];
            for (std::int32_t face = 0; face < body_.face_count(); ++face) {
                const bool rises = height_over(faces_[face], edge.ends[0]) < 0;
                const auto is_inside = [&](std::int32_t own) {
                    return std::signbit(passing(body_.line_of(own), edge.line)) == (rises != (own < 0));
                };
                if (rises != (height_over(faces_[face], edge.ends[1]) < 0) &&
                    std::ranges::all_of(edges_of(body_.shape->faces[face]), is_inside))
                    return hit_on_shape(model_, polygon, HitKind::edge, faces_[face],
                                        edge.ends[rises ? 0 : 1], {number, face});
            }
        }
        return std::nullopt;
    }

    const Query& query_;
    const Model& model_;
    const PlacedShape body_;
    std::vector<CmPlane> faces_;
    Bounds box_;
    Marks brushes_, polygons_;
    std::optional<Hit> hit_;
    bool is_over_ = false;
};

}  // namespace

std::optional<Hit> test_position(const Query& query) {
    return PositionTest(query).run();
}

std::uint32_t point_contents(const Model& model, const Vec3& point) {
    std::int32_t index = 0;
    while (model.nodes[index].axis >= 0) {
        const CmNode& node = model.nodes[index];
        index = point[node.axis] > node.distance ? index + 1 : node.back;
    }
    return contents_among(model, model.nodes[index].brushes, point);
}

}  // namespace urtext::idtech4::clip::plain
