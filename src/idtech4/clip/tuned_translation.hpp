// plain_translation.cpp, with each test done for all of a shape's features at once.
#if defined(URTEXT_CLIP_TRANSLATION) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_CLIP_TRANSLATION
#undef URTEXT_CLIP_TRANSLATION
#else
#define URTEXT_CLIP_TRANSLATION
#endif

#include "idtech4/clip/translation.hpp"
#include "idtech4/clip/tuned_walk.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::clip::HWY_NAMESPACE {

/// What points and shapes share. `Mover::test()` is given the polygons that the move can reach.
template <class Mover>
class Translation : protected Walk<Translation<Mover>> {
    friend Walk<Translation>;
    friend Mover;

    Translation(const Query& own_query, const Move& own_move, Findings& own_findings)
        : Walk<Translation>(own_query.model.tuned->for_moves, own_query.mask),
          query(own_query),
          model(own_query.model),
          layout(*own_query.model.tuned),
          move(own_move),
          findings(own_findings) {}

protected:
    HWY_INLINE void sweep(const Bounds& size) {
        size_ = size;
        Bounds hull = sweep_box(move.start, move.end, size);
        fit(hull);
        // Rounding may put the box that follows a hit a little outside the first.
        include(hull, sweep_box(move.start, move.start + move.step, size));
        this->sieve.fit(hull);
        this->walk(move.start, move.end, extent_of(size));
    }

    const Query& query;
    const Model& model;
    const TunedLayout& layout;
    const Move& move;
    Findings& findings;
    /// The engine's sweep box. The walk's sieve is around this one and all later ones.
    Sieve box{query.mask};
    CentredBox centred_box;

private:
    HWY_INLINE void fit(const Bounds& bounds) {
        box.fit(bounds);
        centred_box = CentredBox(bounds);
    }

    HWY_INLINE void meet(const BoxEntry& entry) {
        const TunedPolygon& polygon = layout.polygons[entry.item];
        if (!(dot(polygon.plane.normal, move.step) > 0)) approach(entry, polygon);
    }

    HWY_NOINLINE void approach(const BoxEntry& entry, const TunedPolygon& polygon) {
        auto& mover = static_cast<Mover&>(*this);
        if (!polygons_.is_first(entry.item) || !box.passes(entry)) return;
        const float before = findings.fraction;
        const bool goes_on = mover.test(entry.item, polygon);
        if (findings.fraction < before) {
            this->horizon = findings.fraction;
            const Bounds shorter = sweep_box(move.start, move.start + move.step * findings.fraction, size_);
            fit(shorter);
            this->sieve.fit(shorter);
        }
        if (!goes_on || findings.is_final()) this->horizon = -1;
    }

    Bounds size_;
    FewMarks polygons_;
};

class PointTranslation : public Translation<PointTranslation> {
public:
    PointTranslation(const Query& own_query, const Move& own_move, Findings& own_findings)
        : Translation(own_query, own_move, own_findings) {}

    HWY_INLINE bool run() {
        sweep({});
        return true;
    }

    // The corridors come last, since what gets that far nearly always passes them.
    HWY_INLINE bool test(std::int32_t index, const TunedPolygon& polygon) {
        const float fraction = fraction_to_plane(polygon.plane, move.start, move.start + move.step);
        if (!(fraction < findings.fraction)) return true;
        const Line ray = ray_from(move.start, move.step);
        for (const TunedSide& side : polygon.sides.of(layout.sides)) {
            if (std::signbit(passing(ray, side.line)) != (side.number < 0)) return true;
        }
        const auto [left, down] = corridors_of(move);
        if (left.misses(polygon.box) || down.misses(polygon.box)) return true;
        const float at = at_least_zero(fraction);
        findings.add(at, [&] { return hit_of_shape_vertex(model, index, 0, move.start, move.step, at); });
        return true;
    }
};

class ShapeTranslation : public Translation<ShapeTranslation> {
public:
    ShapeTranslation(const Query& own_query, const Move& own_move, Findings& own_findings)
        : Translation(own_query, own_move, own_findings), shape_(*own_query.shape) {}

    HWY_INLINE bool run() {
        if (!faces_.turn_normals(query)) return false;
        choose_leading_features();
        Vectors mins = all(no_bounds.mins);
        Vectors maxs = all(no_bounds.maxs);
        for (std::size_t first = 0; first < shape_.vertices.size(); first += lanes) {
            const Vectors v = placed(query, shape_.columns.vertices, first);
            if (!are_tame(v)) return false;
            store(v, vertices_, first);
            const Truths leads = among(leading_vertices_, first);
            mins = either(leads, lower(mins, v), mins);
            maxs = either(leads, higher(maxs, v), maxs);
        }
        sweep(bounds_of(mins - all(move.start), maxs - all(move.start)));
        return true;
    }

    /// False if the whole query ends.
    HWY_INLINE bool test(std::int32_t index, const TunedPolygon& polygon) {
        const Prospect prospect = prospect_of(model, centred_box, polygon.plane);
        if (prospect == Prospect::skip) return true;
        const FeatureSet nearing = nearing_vertices(polygon.plane);
        if (nearing == 0 && !polygon.has_exposed_side && prospect == Prospect::test) return true;
        if (!has_corridors_) measure_corridors();
        if (corridors_[0].misses(polygon.box) || corridors_[1].misses(polygon.box)) return true;
        if (prospect == Prospect::end) return false;

        const std::span<const TunedSide> sides = polygon.sides.of(layout.sides);
        FeatureSet inside = nearing;
        EdgePairs pairs;
        for (const TunedSide& side : sides) {
            const Lines line = all(side.line);
            const FeatureSet behind = those(shape_.vertices.size(), [&](std::size_t first) HWY_ATTR {
                return sign_bits(passing(line, load(rays_, first)));
            });
            inside &= side.number < 0 ? behind : ~behind;
            if (const FeatureSet crossing =
                    edges_leaving(shape_, behind) & leading_edges_ & side.box.contents)
                add_pairs(crossing, side.number, pairs);
        }
        try_shape_vertices(inside, index);
        pairs.for_each([&](std::int32_t own, std::int32_t edge) HWY_ATTR { try_edges(own, index, edge); });
        marks_.for_new_vertices(model, sides, sieve,
                                [&](std::int32_t vertex) HWY_ATTR { try_model_vertex(vertex, index); });
        return true;
    }

private:
    HWY_INLINE void choose_leading_features() {
        leading_faces_ =
            first_features(shape_.faces.size()) & those(shape_.faces.size(), [&](std::size_t first) HWY_ATTR {
                const Floats facing = dot(load(faces_.normals, first), all(move.step));
                return bits_of(shape_.is_convex ? facing > all(0.0f) : facing >= all(0.0f));
            });
        for (std::size_t i = 0; i < most_faces; i += 4) {
            leading_vertices_ |= shape_.columns.vertices_around[i / 4][leading_faces_ >> i & 15];
            leading_edges_ |= shape_.columns.edges_around[i / 4][leading_faces_ >> i & 15];
        }
        unspent_vertices_ = leading_vertices_;
    }

    HWY_INLINE void measure_corridors() {
        has_corridors_ = true;
        corridors_ = corridors_of(move);
        Floats left = all(0.0f);
        Floats down = all(0.0f);
        for (std::size_t first = 0; first < shape_.vertices.size(); first += lanes) {
            const Vectors v = load(vertices_, first);
            const Truths leads = among(leading_vertices_, first);
            left = hn::Max(left, hn::IfThenElseZero(leads, hn::Abs(height_over(corridors_[0].plane, v))));
            down = hn::Max(down, hn::IfThenElseZero(leads, hn::Abs(height_over(corridors_[1].plane, v))));
            store(ray_from(v, all(move.step)), rays_, first);
        }
        corridors_[0].reach += highest(left);
        corridors_[1].reach += highest(down);
    }

    /// As fraction_to_plane(). It gives those that come sooner than the nearest hit.
    HWY_INLINE FeatureSet store_fractions(Floats start, Floats end, std::size_t first) {
        const Floats fractions = (start - all(clearance)) / (start - end);
        hn::Store(fractions, floats, &fractions_[first]);
        return sign_bits(hn::AndNot(start, end - all(clearance))) &
               bits_of(hn::And(start - end > all(0.0f), fractions < all(findings.fraction)));
    }

    HWY_INLINE FeatureSet nearing_vertices(const CmPlane& plane) {
        return unspent_vertices_ & those(shape_.vertices.size(), [&](std::size_t first) HWY_ATTR {
                   const Vectors v = load(vertices_, first);
                   return store_fractions(height_over(plane, v), height_over(plane, v + all(move.step)),
                                          first);
               });
    }

    HWY_INLINE void try_shape_vertices(FeatureSet inside, std::int32_t polygon) {
        const auto record = [&](std::int32_t vertex) {
            const float at = at_least_zero(fractions_[vertex]);
            findings.add(at, [&] {
                return hit_of_shape_vertex(model, polygon, vertex, vertices_[vertex], move.step, at);
            });
        };
        if (inside == 0) return;
        if (findings.gathers()) {
            unspent_vertices_ &= ~inside;
            while (inside != 0) record(take_first(inside));
            return;
        }
        std::int32_t nearest = take_first(inside);
        while (inside != 0) {
            const std::int32_t vertex = take_first(inside);
            nearest = fractions_[vertex] < at_least_zero(fractions_[nearest]) ? vertex : nearest;
        }
        record(nearest);
    }

    HWY_INLINE void place_edges() {
        has_edges_ = true;
        for (std::size_t first = 0; first < shape_.edges.size(); first += lanes)
            store(line_through(placed(query, shape_.columns.tails, first),
                               placed(query, shape_.columns.heads, first)),
                  edges_, first);
    }

    HWY_INLINE FeatureSet edges_met_behind(const Vec3& model_vertex) const {
        const Lines ray = all(ray_from(model_vertex, -move.step));
        return those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
            return sign_bits(passing(ray, load(edges_, first)));
        });
    }

    HWY_NOINLINE void add_pairs(FeatureSet crossing, std::int32_t edge, EdgePairs& pairs) {
        if (marks_.has_edge(edge)) return;
        if (!has_edges_) place_edges();
        const auto& [tail, head] = model.edge_shapes[std::abs(edge)].ends;
        pairs.add(crossing & (edges_met_behind(tail) ^ edges_met_behind(head)), edge);
    }

    HWY_INLINE void try_edges(std::int32_t own, std::int32_t polygon, std::int32_t edge) {
        const auto [tail, head] = shape_.edges[own].vertices;
        const SweptEdge swept(vertices_[tail], vertices_[head], move.step);
        if (const float at = swept.fraction_to(model.edge_shapes[std::abs(edge)]); at < findings.fraction)
            findings.add(at, [&] { return swept.hit_on(model, polygon, edge, own + 1); });
    }

    HWY_NOINLINE void try_model_vertex(std::int32_t vertex, std::int32_t polygon) {
        const Vec3& place = model.vertices[vertex];
        if (!box.holds(place)) return;
        for (std::size_t first = 0; !has_faces_ && first < shape_.faces.size(); first += lanes)
            faces_.put_through(placed(query, shape_.columns.anchors, first), first);
        has_faces_ = true;
        FeatureSet nearing =
            leading_faces_ & those(shape_.faces.size(), [&](std::size_t first) HWY_ATTR {
                return store_fractions(faces_.heights_of(all(place), first),
                                       faces_.heights_of(all(place - move.step), first), first);
            });
        if (nearing == 0) return;
        if (!has_edges_) place_edges();
        for (const FeatureSet behind = edges_met_behind(place); nearing != 0;) {
            const std::int32_t face = take_first(nearing);
            if (!is_through_face(shape_, face, behind) || !(fractions_[face] < findings.fraction)) continue;
            const float at = at_least_zero(fractions_[face]);
            findings.add(at, [&] {
                return hit_of_model_vertex(model, polygon, vertex, face, faces_[face], move.step, at);
            });
        }
    }

    const Shape& shape_;
    FeatureSet leading_faces_ = 0, leading_edges_ = 0, leading_vertices_ = 0;
    FeatureSet unspent_vertices_ = 0;  // A vertex makes only one contact.
    // Most queries need only some of what follows.
    bool has_corridors_ = false, has_edges_ = false, has_faces_ = false;
    std::array<Corridor, 2> corridors_;
    Columns vertices_;
    FacePlanes faces_;
    LineColumns rays_, edges_;
    alignas(64) std::array<float, most_features> fractions_;
    FeatureMarks marks_;
};

}  // namespace urtext::idtech4::clip::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
