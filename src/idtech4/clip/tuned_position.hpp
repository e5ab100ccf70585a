// plain_position.cpp, with each test done for all of a shape's features at once.
#if defined(URTEXT_CLIP_POSITION) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_CLIP_POSITION
#undef URTEXT_CLIP_POSITION
#else
#define URTEXT_CLIP_POSITION
#endif

#include "idtech4/clip/position.hpp"
#include "idtech4/clip/tuned_walk.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::clip::HWY_NAMESPACE {

class PositionTest {
public:
    PositionTest(const Query& query, std::optional<Hit>& hit)
        : query_(query),
          model_(query.model),
          layout_(*query.model.tuned),
          shape_(*query.shape),
          hit_(hit),
          centre_(query.centre_at(query.shift)),
          sieve_(query.mask) {}

    HWY_INLINE bool run() {
        Vectors mins = all(no_bounds.mins);
        Vectors maxs = all(no_bounds.maxs);
        for (std::size_t first = 0; first < shape_.vertices.size(); first += lanes) {
            const Vectors v = placed(query_, shape_.columns.vertices, first);
            if (!are_tame(v)) return false;
            store(v, vertices_, first);
            mins = lower(mins, v);
            maxs = higher(maxs, v);
        }
        if (!is_tame(centre_) || !faces_.turn_normals(query_)) return false;
        const Bounds size = bounds_of(mins - all(centre_), maxs - all(centre_));
        const Bounds box = sweep_box(centre_, centre_, size);
        box_ = CentredBox(box);
        sieve_.fit(box);
        extent_ = extent_of(size);
        ends_below(layout_.for_positions.root);
        return true;
    }

private:
    // For a body that stands still, the engine's walk goes to the front first and cuts nothing.
    HWY_NOINLINE bool ends_below(std::int32_t index) {
        const TunedTree& tree = layout_.for_positions;
        for (const TunedNode* node = &tree.nodes[index]; sieve_.passes(node->all);) {
            for (const BoxEntry& entry : node->entries.of(tree.entries)) {
                if (sieve_.passes(entry) && seen_.is_first(entry.item) &&
                    (entry.item < 0 ? ends_in_brush(model_.brushes[~entry.item])
                                    : ends_at_polygon(entry.item)))
                    return true;
            }
            if (node->axis < 0) break;
            const float height = centre_[node->axis] - node->distance;
            const bool reaches_back = height < extent_[node->axis];
            if (reaches_back && height >= -extent_[node->axis] && ends_below(node->children[0])) return true;
            node = &tree.nodes[node->children[reaches_back ? 1 : 0]];
        }
        return false;
    }

    HWY_INLINE FeatureSet vertices_behind(const CmPlane& plane) const {
        return those(shape_.vertices.size(), [&](std::size_t first) HWY_ATTR {
            return bits_of(height_over(plane, load(vertices_, first)) < all(0.0f));
        });
    }

    HWY_INLINE bool ends_in_brush(const CmBrush& brush) {
        const std::span<const CmPlane> planes = brush.planes.of(model_.brush_planes);
        FeatureSet inside = first_features(shape_.vertices.size());
        for (const CmPlane& plane : planes) inside &= vertices_behind(plane);
        if (inside == 0) return false;
        const std::int32_t vertex = take_first(inside);
        hit_ = hit_in_brush(brush, nearest_plane(vertices_[vertex], planes, planes.size()), vertex,
                            vertices_[vertex]);
        return true;
    }

    HWY_NOINLINE bool ends_at_polygon(std::int32_t index) {
        const TunedPolygon& polygon = layout_.polygons[index];
        const Prospect prospect = prospect_of(model_, box_, polygon.plane);
        if (prospect != Prospect::test) return prospect == Prospect::end;
        if (!is_placed_) place_faces_and_edges();
        const std::span<const TunedSide> sides = polygon.sides.of(layout_.sides);
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const std::int32_t edge = std::abs(sides[i].number);
            for (std::size_t end = 0; end < 2; ++end) {
                const Vec3& place = model_.edge_shapes[edge].ends[end];
                faces_above_[i][end] = faces_above(place);
                if (!shape_.is_convex || faces_above_[i][end] != first_features(shape_.faces.size()))
                    continue;
                hit_ = hit_on_shape(model_, index, HitKind::model_vertex,
                                    nearest_plane(place, faces_, shape_.faces.size()), place,
                                    {model_.edges[edge].vertices[end], 0});
                return true;
            }
        }
        return has_shape_edge_through(index, polygon.plane, sides) || has_model_edge_through(index, sides);
    }

    HWY_INLINE void place_faces_and_edges() {
        is_placed_ = true;
        for (std::size_t first = 0; first < shape_.faces.size(); first += lanes)
            faces_.put_through(placed(query_, shape_.columns.anchors, first), first);
        for (std::size_t first = 0; first < shape_.edges.size(); first += lanes) {
            const Vectors tails = placed(query_, shape_.columns.tails, first);
            store(tails, tails_, first);
            store(line_through(tails, placed(query_, shape_.columns.heads, first)), edges_, first);
        }
    }

    HWY_INLINE FeatureSet faces_above(const Vec3& point) const {
        return first_features(shape_.faces.size()) &
               those(shape_.faces.size(), [&](std::size_t first) HWY_ATTR {
                   return bits_of(faces_.heights_of(all(point), first) < all(0.0f));
               });
    }

    HWY_INLINE FeatureSet edges_passing_behind(const TunedSide& side) const {
        const Lines line = all(side.line);
        return those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
            return sign_bits(passing(load(edges_, first), line));
        });
    }

    HWY_INLINE bool has_shape_edge_through(std::int32_t polygon, const CmPlane& plane,
                                           std::span<const TunedSide> sides) {
        FeatureSet through = edges_leaving(shape_, vertices_behind(plane));
        if (through == 0) return false;
        const FeatureSet rising = those(shape_.edges.size(), [&](std::size_t first) HWY_ATTR {
            return bits_of(height_over(plane, load(tails_, first)) < all(0.0f));
        });
        for (const TunedSide& side : sides)
            through &= edges_passing_behind(side) ^ (side.number < 0 ? rising : ~rising);
        if (through == 0) return false;
        const std::int32_t own = take_first(through);
        const std::int32_t sunk = shape_.edges[own].vertices[(rising >> own & 1) != 0 ? 0 : 1];
        hit_ = model_.hit_on_face(polygon, HitKind::edge, vertices_[sunk], own + 1);
        return true;
    }

    HWY_INLINE bool has_model_edge_through(std::int32_t polygon, std::span<const TunedSide> sides) {
        for (std::size_t i = 0; i < sides.size(); ++i) {
            FeatureSet crossed = faces_above_[i][0] ^ faces_above_[i][1];
            for (const FeatureSet behind = crossed == 0 ? 0 : edges_passing_behind(sides[i]); crossed != 0;) {
                const std::int32_t face = take_first(crossed);
                const bool rises = (faces_above_[i][0] >> face & 1) != 0;
                if (!is_through_face(shape_, face, rises ? ~behind : behind)) continue;
                hit_ = hit_on_shape(model_, polygon, HitKind::edge, faces_[face],
                                    model_.edge_shapes[std::abs(sides[i].number)].ends[rises ? 0 : 1],
                                    {sides[i].number, face});
                return true;
            }
        }
        return false;
    }

    const Query& query_;
    const Model& model_;
    const TunedLayout& layout_;
    const Shape& shape_;
    std::optional<Hit>& hit_;
    Vec3 centre_, extent_;
    CentredBox box_;
    Sieve sieve_;
    bool is_placed_ = false;
    Columns vertices_, tails_;
    FacePlanes faces_;
    LineColumns edges_;
    std::array<std::array<FeatureSet, 2>, most_tuned_sides> faces_above_;  // For both ends of each side.
    FewMarks seen_;
};

}  // namespace urtext::idtech4::clip::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
