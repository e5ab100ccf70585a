// The plain code's walk down the tree, without the subtrees that cannot matter.
#if defined(URTEXT_CLIP_WALK) == defined(HWY_TARGET_TOGGLE)
#ifdef URTEXT_CLIP_WALK
#undef URTEXT_CLIP_WALK
#else
#define URTEXT_CLIP_WALK
#endif

#include "idtech4/clip/few_marks.hpp"
#include "idtech4/clip/tuned_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::clip::HWY_NAMESPACE {

/// Tells the entries that a query may touch.
class Sieve {
public:
    explicit Sieve(std::uint32_t mask) : mask_(mask) {}

    HWY_INLINE void fit(const Bounds& box) {
        limits_ = {box.maxs[0], box.maxs[1], box.maxs[2], -box.mins[0], -box.mins[1], -box.mins[2], 0, 0};
    }

    HWY_INLINE bool passes(const BoxEntry& entry) const {
        const auto* const faces = reinterpret_cast<const float*>(&entry);
        const FeatureSet beyond = those(6, [&](std::size_t first) HWY_ATTR {
            return bits_of(hn::Load(floats, faces + first) > hn::Load(floats, &limits_[first]));
        });
        return (beyond & 63) == 0 && (entry.contents & mask_) != 0;
    }

    HWY_INLINE bool holds(const Vec3& point) const {
        const auto gap = [&](std::size_t i) {
            return std::max(point[i] - limits_[i], -point[i] - limits_[i + 3]);
        };
        return std::max({gap(0), gap(1), gap(2)}) <= 0;
    }

private:
    alignas(32) std::array<float, 8> limits_;
    std::uint32_t mask_;
};

/// A Stretch, with the fraction as a fourth coordinate, so that one step finds a place on it.
struct alignas(16) Segment {
    using Place = std::array<float, 4>;

    HWY_INLINE void put_place(float share, Place& place) const {
        constexpr hn::CappedTag<float, 4> four;
        for (std::size_t first = 0; first < place.size(); first += hn::Lanes(four)) {
            const auto from = hn::Load(four, &start[first]);
            hn::Store(from + (hn::Load(four, &end[first]) - from) * hn::Set(four, share), four,
                      &place[first]);
        }
    }

    Place start, end;
};

/// `Test::meet(entry)` hears of each entry that passes the sieve, perhaps more than once.
template <class Test>
class Walk {
    friend Test;
    Walk(const TunedTree& tree, std::uint32_t mask) : sieve(mask), tree_(tree) {}

protected:
    HWY_INLINE void walk(const Vec3& start, const Vec3& end, const Vec3& extent) {
        extent_ = extent;
        Segment whole{{start[0], start[1], start[2], 0}, {end[0], end[1], end[2], 1}};
        descend(&tree_.nodes[tree_.root], whole);
    }

    Sieve sieve;
    /// Stretches that start here or later are left out. A negative one ends the walk.
    float horizon = 1;

private:
    HWY_NOINLINE void descend(const TunedNode* node, Segment& segment) {
        struct Later {
            Segment segment;
            const TunedNode* node;
        };
        std::array<Later, 24> pending;
        Later* top = pending.data();
        const TunedNode* const nodes = tree_.nodes.data();
        while (true) {
            const bool goes_on = sieve.passes(node->all) && meet_entries(*node, segment);
            if (!goes_on) {
                do {
                    if (top == pending.data() || horizon < 0) return;
                } while (horizon <= (--top)->segment.start[3]);
                segment = top->segment;
                node = top->node;
                continue;
            }
            const float first = segment.start[node->axis] - node->distance;
            const float last = segment.end[node->axis] - node->distance;
            const float reach = extent_[node->axis];
            if (std::min(first, last) >= reach) {
                node = nodes + node->children[0];
            } else if (std::max(first, last) < -reach) {
                node = nodes + node->children[1];
            } else {
                const Crossing crossing(first, last, reach);
                const TunedNode* const far = nodes + node->children[crossing.is_back_near ? 0 : 1];
                node = nodes + node->children[crossing.is_back_near ? 1 : 0];
                if (top == &pending.back()) [[unlikely]] {
                    Segment near = segment;
                    segment.put_place(crossing.leaves, near.end);
                    descend(node, near);
                    node = nodes;
                }
                if (sieve.passes(far->all)) {
                    top->segment.end = segment.end;
                    segment.put_place(crossing.enters, top->segment.start);
                    top++->node = far;
                }
                segment.put_place(crossing.leaves, segment.end);
            }
        }
    }

    /// Whether the walk goes on below the node.
    HWY_INLINE bool meet_entries(const TunedNode& node, const Segment& segment) {
        if (node.entries.count == 0) return true;
        for (const BoxEntry& entry : node.entries.of(tree_.entries)) {
            if (!sieve.passes(entry)) continue;
            static_cast<Test*>(this)->meet(entry);
            if (horizon < 0) return false;
        }
        return node.axis >= 0 && horizon > segment.start[3];
    }

    const TunedTree& tree_;
    Vec3 extent_;
};

/// The engine's stamps on edges and vertices. They are looked at only where a hit is near.
class FeatureMarks {
public:
    bool has_edge(std::int32_t number) const { return edges_.has(std::abs(number)); }

    /// Marks a polygon's edges, and calls `test` for each new vertex of those that can be hit. A vertex
    /// outside the sieve's box must never matter again.
    HWY_INLINE void for_new_vertices(const Model& model, std::span<const TunedSide> sides, const Sieve& sieve,
                                     const auto& test) {
        for (const TunedSide& side : sides) {
            const std::int32_t edge = std::abs(side.number);
            edges_.add(edge);
            if (!sieve.passes(side.box)) continue;
            const std::size_t tail = side.number < 0 ? 1 : 0;
            for (const std::size_t end : {tail, 1 - tail}) {
                if (sieve.holds(model.edge_shapes[edge].ends[end]) &&
                    vertices_.is_first(model.edges[edge].vertices[end]))
                    test(model.edges[edge].vertices[end]);
            }
        }
    }

private:
    FewMarks edges_, vertices_;
};

/// Pairs of an edge of the shape and one of a polygon, to be tried in the engine's order.
class EdgePairs {
public:
    EdgePairs() {}  // NOLINT(modernize-use-equals-default): that could clear the arrays.

    HWY_INLINE void add(FeatureSet shape_edges, std::int32_t model_edge) {
        sets_[count_] = shape_edges;
        numbers_[count_++] = model_edge;
        all_ |= shape_edges;
    }

    /// The shape's edge is counted from 0.
    HWY_INLINE void for_each(const auto& test) {
        while (all_ != 0) {
            const std::int32_t own = take_first(all_);
            for (std::size_t i = 0; i < count_; ++i) {
                if ((sets_[i] >> own & 1) != 0) test(own, numbers_[i]);
            }
        }
    }

private:
    std::array<FeatureSet, most_tuned_sides> sets_;
    std::array<std::int32_t, most_tuned_sides> numbers_;
    std::size_t count_ = 0;
    FeatureSet all_ = 0;
};

}  // namespace urtext::idtech4::clip::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
