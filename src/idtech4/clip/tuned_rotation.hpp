// plain_rotation.cpp, with the features that may hit chosen for all of a shape at once. Arc then tries those.
#if defined(URTEXT_CLIP_ROTATION) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_CLIP_ROTATION
#undef URTEXT_CLIP_ROTATION
#else
#define URTEXT_CLIP_ROTATION
#endif

#include "idtech4/clip/rotation.hpp"
#include "idtech4/clip/tuned_walk.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::clip::HWY_NAMESPACE {

/// A box for each feature.
struct BoxColumns {
    HWY_INLINE FeatureSet touching(const Bounds& other, std::size_t first) const {
        const Vectors below = load(mins, first);
        const Vectors above = load(maxs, first);
        const Truths x = hn::And(below.x <= all(other.maxs[0]), above.x >= all(other.mins[0]));
        const Truths y = hn::And(below.y <= all(other.maxs[1]), above.y >= all(other.mins[1]));
        const Truths z = hn::And(below.z <= all(other.maxs[2]), above.z >= all(other.mins[2]));
        return bits_of(hn::And(hn::And(x, y), z));
    }

    /// As CentredBox::side_of().
    HWY_INLINE FeatureSet across(const CmPlane& plane, std::size_t first) const {
        const Vectors centre = (load(mins, first) + load(maxs, first)) * all(0.5f);
        const Vectors half = load(maxs, first) - centre;
        const Floats height = height_over(plane, centre);
        const Floats radius = hn::Abs(half.x * all(plane.normal[0])) +
                              hn::Abs(half.y * all(plane.normal[1])) + hn::Abs(half.z * all(plane.normal[2]));
        return bits_of(hn::And(height - radius <= all(thickness), height + radius >= all(-thickness)));
    }

    Columns mins, maxs;
};

HWY_INLINE Truths have_opposite_signs(Floats a, Floats b) {
    return hn::And(hn::Min(a, b) < all(0.0f), hn::Max(a, b) > all(0.0f));
}

/// Those for which a*t*t + 2*b*t + c may be 0 with t between 0 and `end`, which may be negative. It errs only
/// towards yes, by far more than the f64 of the engine can: `size` bounds the terms that made the three.
HWY_INLINE Truths may_vanish(Floats a, Floats b, Floats c, Floats size, float end) {
    // The curve lies within the three control points of its Bézier form.
    const Floats middle = c + b * all(end);
    const Floats last = middle + (b + a * all(end)) * all(end);
    const Floats doubt = size * all(0x1p-18f * (1 + end * end)) + all(0x1p-100f);
    const Truths keeps_its_sign =
        hn::Or(hn::Min(hn::Min(c, middle), last) > doubt, hn::Max(hn::Max(c, middle), last) < hn::Neg(doubt));
    // The engine's formula loses its digits where a * c is tiny beside b * b.
    const Truths is_well_posed = hn::And(hn::Abs(a) > size * all(0x1p-20f),
                                         hn::Abs(a * c) > size * size * all(0x1p-28f) + all(0x1p-100f));
    const Truths has_no_roots = a * c - b * b > size * size * all(0x1p-18f) + all(0x1p-100f);
    return hn::Not(hn::Or(hn::And(keeps_its_sign, is_well_posed), has_no_roots));
}

class PointRotation : Walk<PointRotation> {
    friend Walk;

public:
    PointRotation(const Query& query, Arc& arc)
        : Walk(query.model.tuned->for_moves, query.mask), model_(query.model), arc_(arc) {
        const Vec3 point = query.centre_at(query.shift);
        start_ = arc.at_start(point);
        end_ = arc.at_end(point);
    }

    HWY_INLINE bool run() {
        const Bounds box = arc_.box_of(start_, end_);
        if (!is_tame(box.mins) || !is_tame(box.maxs)) return false;
        sieve.fit(box);
        box_ = CentredBox(box);
        corridor_.plane = plane_through(start_, arc_.direction);
        walk(start_, end_, extent_of({}, arc_.slack));
        return true;
    }

private:
    HWY_INLINE void meet(const BoxEntry& entry) {
        const TunedPolygon& polygon = model_.tuned->polygons[entry.item];
        if (corridor_.misses(polygon.box)) return;
        const Prospect prospect = prospect_of(model_, box_, polygon.plane);
        if (prospect == Prospect::test && polygons_.is_first(entry.item))
            arc_.try_shape_vertex(0, start_, end_, entry.item);
        if (prospect == Prospect::end || arc_.tangent == 0) horizon = -1;
    }

    const Model& model_;
    Arc& arc_;
    Vec3 start_, end_;
    CentredBox box_;
    Corridor corridor_;
    FewMarks polygons_;
};

class ShapeRotation : Walk<ShapeRotation> {
    friend Walk;

public:
    ShapeRotation(const Query& query, Arc& arc)
        : Walk(query.model.tuned->for_moves, query.mask),
          query_(query),
          model_(query.model),
          shape_(*query.shape),
          arc_(arc) {}

    HWY_INLINE bool run() {
        const Vec3 centre = query_.centre_at(query_.shift);
        const Vec3 end = arc_.at_end(centre);
        start_ = arc_.at_start(centre);
        corridor_.plane = plane_through(start_, arc_.direction);
        Vectors mins = all(no_bounds.mins);
        Vectors maxs = all(no_bounds.maxs);
        Floats farthest = all(0.0f);
        for (std::size_t first = 0; first < shape_.vertices.size(); first += lanes) {
            if (!place_vertices(first)) return false;
            mins = lower(mins, load(vertex_boxes_.mins, first));
            maxs = higher(maxs, load(vertex_boxes_.maxs, first));
            farthest = hn::Max(farthest, hn::Abs(height_over(corridor_.plane, load(starts_, first))));
        }
        if (!is_tame(start_) || !is_tame(end) || !faces_.turn_normals(query_)) return false;
        corridor_.reach += highest(farthest);
        const Bounds bounds = bounds_of(mins, maxs);
        box_ = CentredBox(bounds);
        sieve.fit(bounds);
        walk(start_, end, extent_of({bounds.mins - start_, bounds.maxs - start_}, arc_.slack));
        return true;
    }

private:
    HWY_INLINE Vectors moved(const Vectors& points, const Axis& turn) const {
        return turned(points - all(arc_.centre), turn) + all(arc_.centre);
    }

    HWY_INLINE Vectors at_start(Vectors points) const {
        if (arc_.start_turn) points = moved(points, *arc_.start_turn);
        return points;
    }

    HWY_INLINE Vectors feet_of(const Vectors& points) const {
        return all(arc_.centre) + all(arc_.direction) * dot(all(arc_.direction), points - all(arc_.centre));
    }

    HWY_INLINE Vectors flat_directions(const Vectors& v) const {
        return {dot(v, all(arc_.flat_axes[0])), dot(v, all(arc_.flat_axes[1])), dot(v, all(arc_.direction))};
    }

    HWY_INLINE Vectors flat(const Vectors& points) const {
        return flat_directions(points - all(arc_.centre));
    }

    /// As Arc::box_of(). False unless they are tame.
    HWY_INLINE bool place_vertices(std::size_t first) {
        const Vectors own = placed(query_, shape_.columns.vertices, first);
        const Vectors start = at_start(own);
        const Vectors end = moved(own, arc_.end_turn);
        const Vectors foot = feet_of(start);
        if (!are_tame(start) || !are_tame(end) || !are_tame(foot)) return false;
        const Floats squared_radius = dot(start - foot, start - foot);
        store(start, starts_, first);
        store(end, ends_, first);
        moving_ |= bits_of(squared_radius > all(least_squared_radius)) << first;
        const Vectors first_way = cross(start - foot, all(arc_.direction));
        const Vectors last_way = cross(end - foot, all(arc_.direction));
        const Floats sign = all(arc_.degrees < 0 ? -1.0f : 1.0f);
        store(foot, feet_, first);
        store(first_way * sign, first_ways_, first);
        store(last_way * sign, last_ways_, first);
        std::size_t axis = 0;
        for (const auto on : {&Vectors::x, &Vectors::y, &Vectors::z}) {
            Floats low = hn::Min(start.*on, end.*on);
            Floats high = hn::Max(start.*on, end.*on);
            if (const Truths turns_back = have_opposite_signs(first_way.*on, last_way.*on);
                !hn::AllFalse(floats, turns_back)) {
                const float u = arc_.direction[axis];
                const Floats most = square_roots(squared_radius * all(1 - u * u));
                if (!hn::AllTrue(floats, hn::Abs(most) <= all(tame_limit))) return false;
                const Truths is_above = all(0.5f) * (start.*on + end.*on) - foot.*on > all(0.0f);
                high = hn::IfThenElse(hn::And(turns_back, is_above), foot.*on + most, high);
                low = hn::IfThenElse(hn::AndNot(is_above, turns_back), foot.*on - most, low);
            }
            hn::Store(low - all(margin), floats, &vertex_boxes_.mins.axes[axis][first]);
            hn::Store(high + all(margin), floats, &vertex_boxes_.maxs.axes[axis++][first]);
        }
        return true;
    }

    HWY_INLINE static Floats square_roots(Floats values) {
        alignas(32) std::array<float, lanes> each;
        hn::Store(values, floats, each.data());
        for (float& value : each) value = square_root(value);
        return hn::Load(floats, each.data());
    }

    HWY_INLINE void meet(const BoxEntry& entry) {
        const TunedPolygon& polygon = model_.tuned->polygons[entry.item];
        if (corridor_.misses(polygon.box)) return;
        const Prospect prospect = prospect_of(model_, box_, polygon.plane);
        if (prospect != Prospect::skip && polygons_.is_first(entry.item)) test(entry, polygon, prospect);
    }

    HWY_NOINLINE void test(const BoxEntry& entry, const TunedPolygon& polygon, Prospect prospect) {
        if (!has_edges_) place_edges();
        if (is_pierced_ && height_over(polygon.plane, start_) < 0) return;
        if (prospect == Prospect::end) {
            horizon = -1;
            return;
        }
        const Bounds bounds = entry.bounds();
        const FeatureSet sunk =
            is_pierced_
                ? those(shape_.vertices.size(),
                        [&](std::size_t first)
                            HWY_ATTR { return sign_bits(height_over(polygon.plane, load(starts_, first))); })
                : 0;
        for (FeatureSet left = nearing_vertices(polygon.plane, bounds) & ~sunk; left != 0;) {
            const std::int32_t vertex = take_first(left);
            arc_.try_shape_vertex(vertex, starts_[vertex], ends_[vertex], entry.item);
        }
        if (polygon.has_exposed_side) {
            const std::span<const TunedSide> sides = polygon.sides.of(model_.tuned->sides);
            try_edges(entry.item, sides, edges_touching(~sunk) & reaching_edges(polygon.plane, bounds));
            marks_.for_new_vertices(model_, sides, sieve, [&](std::int32_t vertex) HWY_ATTR {
                try_model_vertex(vertex, entry.item);
            });
        }
        if (arc_.tangent == 0) horizon = -1;
    }

    /// The edges that have an end among the vertices.
    HWY_INLINE FeatureSet edges_touching(FeatureSet vertices) const {
        FeatureSet edges = 0;
        for (std::size_t i = 0; i < shape_.vertices.size(); i += 4)
            edges |= shape_.columns.edges_touching[i / 4][vertices >> i & 15];
        return edges;
    }

    HWY_INLINE void place_edges() {
        has_edges_ = true;
        for (std::size_t first = 0; first < shape_.edges.size(); first += lanes) {
            const Vectors tails = at_start(placed(query_, shape_.columns.tails, first));
            const Vectors heads = at_start(placed(query_, shape_.columns.heads, first));
            store(line_through(tails, heads), edges_, first);
            store(line_through(flat(tails), flat(heads)), flat_edges_, first);
        }
        for (std::size_t edge = 0; edge < (shape_.edges.size() + lanes - 1) / lanes * lanes; ++edge) {
            const auto [tail, head] = shape_.edges[edge < shape_.edges.size() ? edge : 0].vertices;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto& mins = vertex_boxes_.mins.axes[axis];
                const auto& maxs = vertex_boxes_.maxs.axes[axis];
                edge_boxes_.mins.axes[axis][edge] = std::min(mins[tail], mins[head]);
                edge_boxes_.maxs.axes[axis][edge] = std::max(maxs[tail], maxs[head]);
            }
        }
        moving_edges_ = edges_touching(moving_);
        is_pierced_ = shape_.is_convex && (start_ == arc_.centre || has_face_on_line());
    }

    HWY_INLINE bool has_face_on_line() const {
        const Lines ray = all(ray_from(arc_.centre, arc_.direction));
        const FeatureSet behind = those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
            return sign_bits(passing(ray, load(edges_, first)));
        });
        for (std::size_t face = 0; face < shape_.faces.size(); ++face) {
            if (is_through_face(shape_, face, behind) && dot(faces_.normals[face], arc_.direction) <= 0)
                return true;
        }
        return false;
    }

    /// Those whose k0 + k1 * sin + k2 * cos may be 0 before the nearest hit.
    HWY_INLINE Truths may_meet(Floats k0, Floats k1, Floats k2, Floats size, float angle) const {
        return may_vanish(k0 - k2, k1, k0 + k2, size + hn::Abs(k1) + hn::Abs(k2),
                          angle < 0 ? -arc_.tangent : arc_.tangent);
    }

    /// Leaves out only what Arc::meeting() would refuse. `lift` is the height of the centre of the turn.
    HWY_INLINE FeatureSet may_meet_plane(const Vectors& x, const Vectors& y, Floats lift, Floats height,
                                         float angle) const {
        const Floats along = y.z * x.z;
        return bits_of(hn::Or(height <= all(closeness),
                              may_meet(along + lift, y.x * x.y - y.y * x.x, y.x * x.x + y.y * x.y,
                                       hn::Abs(along) + hn::Abs(lift), angle)));
    }

    /// The vertices that Arc::meeting() refuses before it looks for roots.
    HWY_INLINE FeatureSet staying_clear(const CmPlane& lifted, std::size_t first) const {
        const Vectors foot = load(feet_, first);
        const Vectors arm = load(starts_, first) - foot;
        const Vectors normal = all(lifted.normal);
        const Floats foot_height = height_over(lifted, foot);
        const Truths ends_clear = hn::Or(height_over(lifted, load(ends_, first)) >= all(0.0f),
                                         dot(load(last_ways_, first), normal) > all(0.0f));
        return bits_of(hn::Or(foot_height * foot_height > dot(arm, arm),
                              hn::And(dot(load(first_ways_, first), normal) >= all(0.0f), ends_clear)));
    }

    HWY_INLINE FeatureSet nearing_vertices(const CmPlane& plane, const Bounds& bounds) const {
        const CmPlane lifted{plane.normal, plane.distance + clearance};
        return moving_ & first_features(shape_.vertices.size()) &
               those(shape_.vertices.size(), [&](std::size_t first) HWY_ATTR {
                   const Vectors start = load(starts_, first);
                   return vertex_boxes_.touching(bounds, first) & vertex_boxes_.across(plane, first) &
                          ~staying_clear(lifted, first) &
                          may_meet_plane(flat(start), flat_directions(all(plane.normal)),
                                         all(height_over(lifted, arc_.centre)), height_over(lifted, start),
                                         arc_.degrees);
               });
    }

    HWY_INLINE FeatureSet reaching_edges(const CmPlane& plane, const Bounds& bounds) const {
        return moving_edges_ & those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
                   return edge_boxes_.touching(bounds, first) & edge_boxes_.across(plane, first);
               });
    }

    HWY_INLINE void try_edges(std::int32_t polygon, std::span<const TunedSide> sides, FeatureSet reaching) {
        if (reaching == 0) return;
        EdgePairs pairs;
        for (const TunedSide& side : sides) {
            if (!sieve.passes(side.box)) continue;
            const ModelEdge& edge = model_.edge_shapes[std::abs(side.number)];
            const Bounds around = side.box.bounds();
            const FeatureSet near = reaching & those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
                                        return edge_boxes_.touching(around, first);
                                    });
            if (near != 0 && !marks_.has_edge(side.number))
                pairs.add(near & may_meet_edge(edge, side.number < 0), side.number);
        }
        pairs.for_each([&](std::int32_t own, std::int32_t edge) HWY_ATTR {
            const auto [tail, head] = shape_.edges[own].vertices;
            arc_.try_edges(own + 1, starts_[tail], starts_[head], polygon, edge);
        });
    }

    /// Leaves out only those for which Arc::edge_tangent() would find nothing.
    HWY_INLINE FeatureSet may_meet_edge(const ModelEdge& edge, bool is_backward) const {
        if (!is_tame(edge.normal)) return ~FeatureSet{0};
        const Lines exact = all(edge.line);
        const Lines near = all(Arc::line_of_close_start(edge));
        const Lines q = all(arc_.flat_line(edge, is_backward, clearance));
        return those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
            const Lines own = load(edges_, first);
            const Lines p = load(flat_edges_, first);
            const Floats k0 = q.l0 * p.l4 + q.l4 * p.l0;
            return bits_of(hn::Or(
                have_opposite_signs(passing(own, exact), passing(own, near)),
                may_meet(k0, q.l1 * p.l2 - q.l2 * p.l1 + q.l5 * p.l3 - q.l3 * p.l5,
                         q.l1 * p.l5 + q.l2 * p.l3 + q.l5 * p.l1 + q.l3 * p.l2, hn::Abs(k0), arc_.degrees)));
        });
    }

    HWY_INLINE void place_faces() {
        has_faces_ = true;
        for (std::size_t first = 0; first < shape_.faces.size(); first += lanes)
            faces_.put_through(at_start(placed(query_, shape_.columns.anchors, first)), first);
        for (std::size_t vertex = 0; vertex < shape_.vertices.size(); ++vertex)
            corners_[vertex] = starts_[vertex];
    }

    HWY_NOINLINE void try_model_vertex(std::int32_t vertex, std::int32_t polygon) {
        const Vec3& place = model_.vertices[vertex];
        if (!has_faces_) place_faces();
        const Vectors x = all(arc_.flat(place));
        FeatureSet left =
            first_features(shape_.faces.size()) & those(shape_.faces.size(), [&](std::size_t first) HWY_ATTR {
                const Vectors normals = load(faces_.normals, first);
                const Floats lifted = hn::Load(floats, &faces_.distances[first]) + all(clearance);
                return (is_pierced_ ? bits_of(faces_.heights_of(all(place), first) >= all(0.0f)) : ~0U) &
                       may_meet_plane(x, flat_directions(normals), dot(normals, all(arc_.centre)) - lifted,
                                      dot(normals, all(place)) - lifted, -arc_.degrees);
            });
        if (left == 0) return;
        // A face's box holds the point if, for each of the six sides, one of its corners' boxes reaches that
        // far.
        std::array<FeatureSet, 6> reaching{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            reaching[axis] = those(shape_.vertices.size(), [&](std::size_t first) HWY_ATTR {
                return bits_of(hn::Load(floats, &vertex_boxes_.mins.axes[axis][first]) <= all(place[axis]));
            });
            reaching[axis + 3] = those(shape_.vertices.size(), [&](std::size_t first) HWY_ATTR {
                return bits_of(hn::Load(floats, &vertex_boxes_.maxs.axes[axis][first]) >= all(place[axis]));
            });
        }
        while (left != 0) {
            const std::int32_t face = take_first(left);
            if (std::ranges::all_of(reaching, [&](FeatureSet set) {
                    return (set & shape_.columns.face_vertices[face]) != 0;
                }))
                arc_.try_model_vertex(face, faces_[face], corners_, polygon, vertex);
        }
    }

    const Query& query_;
    const Model& model_;
    const Shape& shape_;
    Arc& arc_;
    Vec3 start_;
    CentredBox box_;
    Corridor corridor_;
    FeatureSet moving_ = 0, moving_edges_ = 0;
    bool has_edges_ = false, has_faces_ = false, is_pierced_ = false;
    Columns starts_, ends_, feet_, first_ways_, last_ways_;
    BoxColumns vertex_boxes_, edge_boxes_;
    FacePlanes faces_;
    LineColumns edges_, flat_edges_;
    std::array<Vec3, most_features> corners_;
    FewMarks polygons_;
    FeatureMarks marks_;
};

}  // namespace urtext::idtech4::clip::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
