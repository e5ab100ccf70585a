#include "idtech4/clip/shape.hpp"

#include <numbers>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/portable_math.hpp"
#include "core/typed_text.hpp"
#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4 {
namespace clip {

void add_to_edge_normal(Vec3& normal, const Vec3& polygon_normal, const Vec3& along) {
    constexpr float sharpest = -0.7f;
    const float cosine = dot(normal, polygon_normal);
    if (normal == Vec3{}) {
        normal = polygon_normal;
    } else if (cosine < sharpest) {
        normal = cross(normal, along) + cross(polygon_normal, -along);
        normal = normal * (0.5f / (0.5f + 0.5f * sharpest) / magnitude(normal));
    } else {
        normal = (normal + polygon_normal) * (0.5f / (0.5f + 0.5f * cosine));
    }
}

namespace {

using Face = TraceModel::Face;
using EdgeList = std::initializer_list<std::array<std::int32_t, 2>>;
using FaceList = std::initializer_list<std::initializer_list<std::int32_t>>;

void fill_columns(Columns& columns, const auto& features, const auto& vector_of) {
    for (std::size_t row = 0; row < most_features; ++row) {
        const Vec3 vector = vector_of(features[row < features.size() ? row : 0]);
        for (std::size_t axis = 0; axis < 3; ++axis) columns.axes[axis][row] = vector[axis];
    }
}

void lay_out_columns(Shape& shape) {
    ShapeColumns& made = shape.columns;
    fill_columns(made.vertices, shape.vertices, std::identity());
    fill_columns(made.tails, shape.edges, [&](const auto& edge) { return shape.vertices[edge.vertices[0]]; });
    fill_columns(made.heads, shape.edges, [&](const auto& edge) { return shape.vertices[edge.vertices[1]]; });
    fill_columns(made.normals, shape.faces, [](const Face& face) { return face.plane.normal; });
    fill_columns(made.anchors, shape.faces,
                 [&](const Face& face) { return shape.vertices[shape.anchor_of(face)]; });
    for (std::size_t face = 0; face < shape.faces.size(); ++face) {
        for (const std::int32_t edge : edges_of(shape.faces[face])) {
            const FeatureSet bit = 1U << (std::abs(edge) - 1);
            made.face_vertices[face] |= 1U << shape.tail_of(edge);
            made.face_edges[face] |= bit;
            made.face_backward_edges[face] |= edge < 0 ? bit : 0;
        }
        for (std::uint32_t subset = 0; subset < 16; ++subset) {
            if ((subset >> (face % 4) & 1) == 0) continue;
            made.vertices_around[face / 4][subset] |= made.face_vertices[face];
            made.edges_around[face / 4][subset] |= made.face_edges[face];
        }
    }
    for (std::size_t edge = 0; edge < shape.edges.size(); ++edge) {
        for (const std::int32_t vertex : shape.edges[edge].vertices) {
            for (std::uint32_t subset = 0; subset < 16; ++subset) {
                const FeatureSet bit = (subset >> (vertex % 4) & 1) << edge;
                made.edges_leaving[vertex / 4][subset] ^= bit;
                made.edges_touching[vertex / 4][subset] |= bit;
            }
        }
    }
}

class ShapeMaker {
public:
    explicit ShapeMaker(const Bounds& bounds) {
        shape.bounds = bounds;
        shape.centre = midpoint(bounds.mins, bounds.maxs);
    }

    Vec3 half_size() const { return shape.bounds.maxs - shape.centre; }

    /// Edges from each of `count` vertices to the next, and from the last to the first.
    void add_loop(std::int32_t first, std::int32_t count) {
        for (std::int32_t i = 0; i < count; ++i)
            shape.edges.push_back({{first + i, first + (i + 1) % count}});
    }

    void add_ring(std::int32_t sides, float z) {
        const Vec3 half = half_size();
        add_loop(static_cast<std::int32_t>(shape.vertices.size()), sides);
        for (std::int32_t i = 0; i < sides; ++i) {
            const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(sides);
            shape.vertices.push_back({math::cos(angle) * half[0] + shape.centre[0],
                                      math::sin(angle) * half[1] + shape.centre[1], z + shape.centre[2]});
        }
    }

    /// Its plane is that of its first two corners and the one at `third`.
    Face& add_face(std::span<const std::int32_t> edges, std::size_t third = 2) {
        Face& face = shape.faces.emplace_back(
            Face{.edge_count = static_cast<std::int32_t>(edges.size()), .bounds = no_bounds});
        std::ranges::copy(edges, face.edges.begin());
        const auto corner = [&](std::size_t i) { return shape.vertices[shape.tail_of(edges[i])]; };
        for (std::size_t i = 0; i < edges.size(); ++i) include_point(face.bounds, corner(i));
        face.plane =
            plane_through(corner(0), normalised(cross(corner(1) - corner(0), corner(third) - corner(0))));
        return face;
    }

    /// Along the edges from `first` to `last`.
    Face& add_run(std::int32_t first, std::int32_t last) {
        std::vector<std::int32_t> edges;
        for (std::int32_t edge = first; edge <= last; ++edge) edges.push_back(edge);
        return add_face(edges);
    }

    /// Lays the face exactly on one side of the bounds.
    void flatten(Face& face, std::size_t axis, bool is_upper) const {
        const float level = (is_upper ? shape.bounds.maxs : shape.bounds.mins)[axis];
        face.plane = {{}, is_upper ? level : -level};
        face.plane.normal[axis] = is_upper ? 1 : -1;
        face.bounds = shape.bounds;
        face.bounds.mins[axis] = face.bounds.maxs[axis] = level;
    }

    void connect(EdgeList edges, FaceList faces) {
        for (const auto& ends : edges) shape.edges.push_back({ends});
        for (const auto& face : faces) add_face(face);
    }

    TraceModel finish() {
        for (std::size_t i = 0; shape.is_convex && i < shape.faces.size(); ++i) {
            for (const std::int32_t edge : edges_of(shape.faces[i]))
                add_to_edge_normal(
                    shape.edges[std::abs(edge) - 1].normal, shape.faces[i].plane.normal,
                    shape.vertices[shape.tail_of(-edge)] - shape.vertices[shape.tail_of(edge)]);
        }
        shape.is_point =
            std::ranges::all_of(shape.bounds.maxs - shape.bounds.mins, [](float size) { return size <= 0; });
        lay_out_columns(shape);
        return Shape::as_model(std::make_shared<const Shape>(std::move(shape)));
    }

    Shape shape;
};

void require_count(std::string_view what, std::int64_t count, std::int64_t most) {
    if (count < 3 || count > most)
        fail(ErrorCode::invalid_argument, {}, "{}: found {}, expected 3 to {}", what, count, most);
}

struct Kind {
    std::string_view name, arguments;
    std::size_t count;
    Result<TraceModel> (*make)(std::span<const float> numbers);
};

Bounds bounds_in(std::span<const float> numbers) {
    return {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
}

template <auto Make>
Result<TraceModel> within_bounds(std::span<const float> numbers) {
    return Make(bounds_in(numbers));
}

template <auto Make>
Result<TraceModel> with_sides(std::span<const float> numbers) {
    if (static_cast<float>(truncated(numbers[6])) != numbers[6])
        fail(ErrorCode::invalid_argument, {}, "sides: found {}, expected a whole number", numbers[6]);
    return Make(bounds_in(numbers), truncated(numbers[6]));
}

Result<TraceModel> polygon_in(std::span<const float> numbers) {
    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        corners.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    return TraceModel::polygon(corners);
}

constexpr auto kinds = std::to_array<Kind>({
    {"box", "6: mins and maxs", 6, within_bounds<TraceModel::box>},
    {"octahedron", "6: mins and maxs", 6, within_bounds<TraceModel::octahedron>},
    {"dodecahedron", "6: mins and maxs", 6, within_bounds<TraceModel::dodecahedron>},
    {"cylinder", "7: mins, maxs and sides", 7, with_sides<TraceModel::cylinder>},
    {"cone", "7: mins, maxs and sides", 7, with_sides<TraceModel::cone>},
    {"bone", "2: length and width", 2,
     [](std::span<const float> numbers) -> Result<TraceModel> {
         return TraceModel::bone(numbers[0], numbers[1]);
     }},
    {"polygon", "3 for each corner", 0, polygon_in},
});

}  // namespace
}  // namespace clip

TraceModel TraceModel::box(const Bounds& bounds) {
    clip::ShapeMaker maker(bounds);
    const auto& [low, high] = bounds;
    for (const float z : {low[2], high[2]}) {
        maker.add_loop(static_cast<std::int32_t>(maker.shape.vertices.size()), 4);
        maker.shape.vertices.insert(
            maker.shape.vertices.end(),
            {{low[0], low[1], z}, {high[0], low[1], z}, {high[0], high[1], z}, {low[0], high[1], z}});
    }
    maker.connect({{0, 4}, {1, 5}, {2, 6}, {3, 7}}, {{-4, -3, -2, -1},
                                                     {5, 6, 7, 8},
                                                     {1, 10, -5, -9},
                                                     {2, 11, -6, -10},
                                                     {3, 12, -7, -11},
                                                     {4, 9, -8, -12}});
    constexpr std::array<std::pair<std::size_t, bool>, 6> sides{
        {{2, false}, {2, true}, {1, false}, {0, true}, {1, true}, {0, false}}};
    for (std::size_t i = 0; i < sides.size(); ++i)
        maker.flatten(maker.shape.faces[i], sides[i].first, sides[i].second);
    return maker.finish();
}

TraceModel TraceModel::octahedron(const Bounds& bounds) {
    clip::ShapeMaker maker(bounds);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3 offset{};
        offset[axis] = maker.half_size()[axis];
        maker.shape.vertices.push_back(maker.shape.centre + offset);
        maker.shape.vertices.push_back(maker.shape.centre - offset);
    }
    // clang-format off
    maker.connect({{4, 0}, {0, 2}, {2, 4}, {2, 1}, {1, 4}, {1, 3}, {3, 4}, {3, 0}, {5, 2}, {0, 5}, {5, 1}, {5, 3}},
                  {{1, 2, 3}, {-3, 4, 5}, {-5, 6, 7}, {-7, 8, -1}, {9, -2, 10}, {11, -4, -9}, {12, -6, -11},
                   {-10, -8, -12}});
    // clang-format on
    return maker.finish();
}

TraceModel TraceModel::dodecahedron(const Bounds& bounds) {
    constexpr float a = std::numbers::inv_sqrt3_v<float>;
    constexpr float b = 0.35682209f;
    constexpr float c = 0.93417236f;
    clip::ShapeMaker maker(bounds);
    const Vec3 scale = (bounds.maxs - bounds.mins) * (0.5f / c);
    // clang-format off
    for (const Vec3& corner : std::initializer_list<Vec3>{
             {a, a, a}, {a, a, -a}, {a, -a, a}, {a, -a, -a}, {-a, a, a}, {-a, a, -a}, {-a, -a, a}, {-a, -a, -a},
             {b, c, 0}, {-b, c, 0}, {b, -c, 0}, {-b, -c, 0}, {c, 0, b}, {c, 0, -b}, {-c, 0, b}, {-c, 0, -b},
             {0, b, c}, {0, -b, c}, {0, b, -c}, {0, -b, -c}})
        maker.shape.vertices.push_back(maker.shape.centre +
                                       Vec3{corner[0] * scale[0], corner[1] * scale[1], corner[2] * scale[2]});
    maker.connect({{0, 8}, {8, 9}, {9, 4}, {4, 16}, {16, 0}, {16, 17}, {17, 2}, {2, 12}, {12, 0}, {2, 10},
                   {10, 3}, {3, 13}, {13, 12}, {9, 5}, {5, 15}, {15, 14}, {14, 4}, {3, 19}, {19, 18}, {18, 1},
                   {1, 13}, {7, 11}, {11, 6}, {6, 14}, {15, 7}, {1, 8}, {18, 5}, {6, 17}, {11, 10}, {19, 7}},
                  {{1, 2, 3, 4, 5}, {-5, 6, 7, 8, 9}, {-8, 10, 11, 12, 13}, {14, 15, 16, 17, -3},
                   {18, 19, 20, 21, -12}, {22, 23, 24, -16, 25}, {-9, -13, -21, 26, -1}, {-26, -20, 27, -14, -2},
                   {-4, -17, -24, 28, -6}, {-23, 29, -10, -7, -28}, {-25, -15, -27, -19, 30},
                   {-30, -18, -11, -29, -22}});
    // clang-format on
    return maker.finish();
}

Result<TraceModel> TraceModel::cylinder(const Bounds& bounds, std::int32_t sides) {
    return guarded({}, [&] {
        clip::require_count("sides of a cylinder", sides, 10);
        clip::ShapeMaker maker(bounds);
        maker.add_ring(sides, -maker.half_size()[2]);
        maker.add_ring(sides, maker.half_size()[2]);
        for (std::int32_t i = 0; i < sides; ++i) maker.shape.edges.push_back({{i, sides + i}});
        const std::int32_t upright = 2 * sides + 1;
        for (std::int32_t i = 0; i < sides; ++i)
            maker.add_face(std::array{i + 1, upright + (i + 1) % sides, -(sides + i + 1), -(upright + i)}, 3);
        maker.flatten(maker.add_run(-sides, -1), 2, false);
        maker.flatten(maker.add_run(sides + 1, 2 * sides), 2, true);
        return maker.finish();
    });
}

Result<TraceModel> TraceModel::cone(const Bounds& bounds, std::int32_t sides) {
    return guarded({}, [&] {
        clip::require_count("sides of a cone", sides, 15);
        clip::ShapeMaker maker(bounds);
        maker.add_ring(sides, -maker.half_size()[2]);
        maker.shape.vertices.push_back({0, 0, maker.half_size()[2] + maker.shape.centre[2]});
        for (std::int32_t i = 0; i < sides; ++i) maker.shape.edges.push_back({{i, sides}});
        for (std::int32_t i = 0; i < sides; ++i)
            maker.add_face(std::array{i + 1, sides + 1 + (i + 1) % sides, -(sides + 1 + i)});
        maker.flatten(maker.add_run(-sides, -1), 2, false);
        return maker.finish();
    });
}

TraceModel TraceModel::bone(float length, float width) {
    const float tip = length * 0.5f;
    const float half = width * 0.5f;
    const float quarter = width * 0.25f;
    clip::ShapeMaker maker({{-half, -half, -tip}, {half, quarter, tip}});
    clip::Shape& shape = maker.shape;
    shape.centre = {};
    shape.vertices = {{0, 0, -tip}, {0, -half, 0}, {half, quarter, 0}, {-half, quarter, 0}, {0, 0, tip}};
    maker.connect({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {2, 3}, {3, 1}, {1, 4}, {2, 4}, {3, 4}},
                  {{2, -4, -1}, {3, -5, -2}, {1, -6, -3}, {4, 8, -7}, {5, 9, -8}, {6, 7, -9}});
    // The other faces mirror the first two.
    const Vec3 side = shape.faces[0].plane.normal;
    const Vec3 back = shape.faces[1].plane.normal;
    const std::array<Vec3, 6> normals{side,
                                      back,
                                      {-side[0], side[1], side[2]},
                                      {side[0], side[1], -side[2]},
                                      {back[0], back[1], -back[2]},
                                      {-side[0], side[1], -side[2]}};
    for (std::size_t i = 0; i < normals.size(); ++i)
        shape.faces[i].plane = plane_through(shape.vertices[shape.anchor_of(shape.faces[i])], normals[i]);
    return maker.finish();
}

Result<TraceModel> TraceModel::polygon(std::span<const Vec3> corners) {
    return guarded({}, [&] {
        clip::require_count("corners of a polygon", std::ssize(corners), 10);
        const auto count = static_cast<std::int32_t>(corners.size());
        clip::ShapeMaker maker({});
        clip::Shape& shape = maker.shape;
        shape.is_convex = false;
        shape.vertices.assign(corners.begin(), corners.end());
        maker.add_loop(0, count);
        const Face front = maker.add_run(1, count);
        maker.add_run(-count, -1).plane = flipped(front.plane);
        shape.bounds = front.bounds;
        for (Edge& edge : shape.edges) {
            const Vec3& tail = corners[edge.vertices[0]];
            edge.normal = normalised(cross(front.plane.normal, tail - corners[edge.vertices[1]]));
            shape.centre = shape.centre + tail;
        }
        shape.centre = shape.centre * (1 / static_cast<float>(count));
        return maker.finish();
    });
}

Result<TraceModel> TraceModel::named(std::string_view kind, std::span<const float> numbers) {
    return guarded({}, [&] {
        std::string names;
        for (const clip::Kind& known : clip::kinds) {
            names += fmt::format("{}{}", names.empty() ? "" : ", ", known.name);
            if (!equal_without_case(known.name, kind)) continue;
            if (known.count == 0 ? numbers.size() % 3 != 0 : numbers.size() != known.count)
                fail(ErrorCode::invalid_argument, {}, "{}: found {} numbers, expected {}", known.name,
                     numbers.size(), known.arguments);
            return unwrap(known.make(numbers));
        }
        fail(ErrorCode::invalid_argument, {}, "kind of shape: found {}, expected one of: {}", quote(kind),
             names);
    });
}

std::span<const Vec3> TraceModel::vertices() const& {
    return shape_->vertices;
}

std::span<const TraceModel::Edge> TraceModel::edges() const& {
    return shape_->edges;
}

std::span<const TraceModel::Face> TraceModel::faces() const& {
    return shape_->faces;
}

Bounds TraceModel::bounds() const {
    return shape_->bounds;
}

Vec3 TraceModel::centre() const {
    return shape_->centre;
}

bool TraceModel::is_convex() const {
    return shape_->is_convex;
}

}  // namespace urtext::idtech4
