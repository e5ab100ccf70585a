#include "quake3/collision/tuned_trace.hpp"

#include <bit>

#include "core/quad.hpp"
#include "core/reader.hpp"
#include "core/simd_targets.hpp"
#include "quake3/collision/clip.hpp"
#include "quake3/collision/probe.hpp"
#include "quake3/collision/tree.hpp"

#define HWY_TARGET_INCLUDE "quake3/collision/tuned_trace.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "quake3/collision/tuned_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace urtext::quake3::collision::HWY_NAMESPACE {
namespace {

template <Mover Kind>
class TunedWalk {
public:
    TunedWalk(const Geometry& geometry, const TunedLayout& layout, const Sweep& sweep, const Probe& probe,
              Trace& trace)
        : geometry_(geometry),
          layout_(layout),
          sweep_(sweep),
          probe_(probe),
          trace_(trace),
          swept_(sweep.bounds()) {
        recent_.fill(INT32_MAX);
        for (std::uint8_t type = 0; type <= non_axial; ++type) margins_[type] = node_margin(sweep, type);
    }

    bool run(Subtree root) {
        if (!sweep_.stands_still) {
            sweep_through(root, quad_of(sweep_.start, 0), quad_of(sweep_.end, 1));
            return true;
        }
        if (!find_holder(root, sweep_.surroundings())) return true;
        if (leafs_passed_ >= most_position_leafs) return false;
        stop_inside(holder_, trace_);
        return true;
    }

private:
    HWY_INLINE bool may_matter(Subtree subtree) const {
        if (!subtree.is_node()) return subtree.blocks > 0;
        const TunedNode& node = layout_.nodes[subtree.first];
        return (node.contents & sweep_.mask) != 0 && probe_.meets(node.faces, trace_.fraction);
    }

    // Meeting an item twice changes nothing, so a small table that forgets is enough to save the work.
    HWY_INLINE bool is_new(std::int32_t item) {
        return std::exchange(recent_[static_cast<std::uint32_t>(item) % recent_.size()], item) != item;
    }

    /// Calls `visit(item)` for each box met, in order, until it returns true.
    HWY_INLINE bool any_box(Range blocks, const auto& visit) {
        for (const BoxBlock& block : blocks.of(layout_.boxes)) {
            for (unsigned met = boxes_met(block, probe_, sweep_.mask, trace_.fraction); met != 0;
                 met &= met - 1) {
                if (visit(block.items[std::countr_zero(met)])) return true;
            }
        }
        return false;
    }

    // A Piece in two registers: each end has its fraction in the last lane.
    void sweep_through(Subtree subtree, Quad from, Quad to) {
        while (subtree.is_node()) {
            const TunedNode& node = layout_.nodes[subtree.first];
            const Quad normal = load_unaligned<Quad>(reinterpret_cast<const std::uint8_t*>(&node));
            const auto side = [&](Quad point) HWY_ATTR {
                const Quad terms = point * normal;
                return numbers_of(terms + all_of_lane<1>(terms) + all_of_lane<2>(terms))[0] - node.dist;
            };
            const float t1 = side(from);
            const float t2 = side(to);
            const float margin = Kind == Mover::ray ? 0 : margins_[node.type];
            if (std::min(t1, t2) >= margin + 1) {
                subtree = node.children[0];
                continue;
            }
            if (std::max(t1, t2) < -margin - 1) {
                subtree = node.children[1];
                continue;
            }
            const Split split(t1, t2, margin);
            const Quad whole = to - from;
            if (const Subtree first = node.children[split.first_child]; may_matter(first))
                sweep_through(first, from, from + whole * urtext::all(split.first_until));
            subtree = node.children[1 - split.first_child];
            from = from + whole * urtext::all(split.second_from);
            if (trace_.fraction <= numbers_of(from)[3] || !may_matter(subtree)) return;
        }
        any_box({subtree.first, subtree.blocks}, [&](std::int32_t item) HWY_ATTR {
            if (!is_new(item)) return false;
            item >= 0 ? clip_to_brush(item) : clip_to_patch(~item);
            return trace_.fraction == 0;
        });
    }

    HWY_INLINE void clip_to_brush(std::int32_t index) {
        const Contact contact =
            contact_with<Kind>(sweep_, layout_.brushes[index].of(layout_.brush_planes), trace_.fraction);
        const Brush& brush = geometry_.brushes[index];
        if (contact.kind == Contact::none || !comes_near(swept_, brush.bounds)) return;
        if (contact.kind == Contact::enters) {
            stop_at_side(geometry_.sides[brush.sides.first + contact.lead], brush.contents, contact.fraction,
                         trace_);
            return;
        }
        trace_.start_solid = true;
        if (contact.kind == Contact::stays_inside) stop_inside(brush.contents, trace_);
    }

    HWY_INLINE std::span<const FacetBlock> planes_of(const TunedPatch& patch, std::int32_t facet) const {
        return layout_.facets[patch.first_facet + facet].of(layout_.facet_planes);
    }

    HWY_NOINLINE void clip_to_patch(std::int32_t index) {
        const Patch& patch = geometry_.patches[index];
        if (!comes_near(swept_, patch.shape.bounds)) return;
        const TunedPatch& tuned = layout_.patches[index];
        const float earlier_fraction = trace_.fraction;
        any_box(tuned.boxes, [&](std::int32_t facet) HWY_ATTR {
            if constexpr (Kind == Mover::ray) {
                clip_ray_to_facet(planes_of(tuned, facet));
            } else {
                clip_box_to_facet(patch.shape, patch.shape.facets[facet], planes_of(tuned, facet));
            }
            return false;
        });
        credit_patch(patch, earlier_fraction, trace_);
    }

    HWY_INLINE void clip_box_to_facet(const PatchShape& shape, const Facet& facet,
                                      std::span<const FacetBlock> planes) {
        const Contact contact = contact_with<Kind>(sweep_, planes, trace_.fraction);
        if (contact.kind != Contact::enters || contact.lead == facet.borders.count) return;
        stop_at_facet(expanded_facet_plane(sweep_, shape, facet, contact.lead), contact.fraction, trace_);
    }

    HWY_INLINE void clip_ray_to_facet(std::span<const FacetBlock> planes) {
        const FacetBlock& block = planes[0];
        const PatchPlane surface{{block.normals[0][0], block.normals[1][0], block.normals[2][0]},
                                 block.dists[0]};
        const float d1 = side_of(surface, sweep_.start);
        const float d2 = side_of(surface, sweep_.end);
        const float at = d1 / (d1 - d2);
        if (d1 > 0 && at > 0 && at <= trace_.fraction && ray_within_borders(sweep_, planes, at)) {
            stop_at_facet(surface, fraction_before(d1, d2), trace_);
        }
    }

    /// Whether a brush or patch holds the position. The contents of the first are then in `holder_`.
    bool find_holder(Subtree subtree, const Bounds& surroundings) {
        // Branches let the processor run ahead, where a computed choice of the child would make it wait.
        while (subtree.is_node()) {
            const TunedNode& node = layout_.nodes[subtree.first];
            const auto [front, back] = sides_of_box(node, surroundings);
            if (!back) {
                subtree = node.children[0];
                continue;
            }
            if (front) {
                if (!may_matter(subtree)) {
                    leafs_passed_ += node.leafs;
                    return false;
                }
                if (find_holder(node.children[0], surroundings)) return true;
            }
            subtree = node.children[1];
        }
        const bool found = any_box({subtree.first, subtree.blocks}, [&](std::int32_t item) HWY_ATTR {
            if (!is_new(item) || !(item >= 0 ? brush_holds(item) : patch_holds(layout_.patches[~item])))
                return false;
            holder_ = item >= 0 ? geometry_.brushes[item].contents : geometry_.patches[~item].contents;
            return true;
        });
        if (!found) ++leafs_passed_;
        return found;
    }

    HWY_INLINE bool brush_holds(std::int32_t index) const {
        constexpr unsigned axial_sides = 0b111111;
        return touches(swept_, geometry_.brushes[index].bounds) &&
               starts_behind<Kind>(sweep_, layout_.brushes[index].of(layout_.brush_planes), axial_sides);
    }

    bool patch_holds(const TunedPatch& patch) {
        return any_box(patch.boxes, [&](std::int32_t facet) HWY_ATTR {
            return starts_behind<Kind>(sweep_, planes_of(patch, facet), 0);
        });
    }

    const Geometry& geometry_;
    const TunedLayout& layout_;
    const Sweep& sweep_;
    const Probe& probe_;
    Trace& trace_;
    Bounds swept_;
    std::array<float, 4> margins_{};
    std::array<std::int32_t, 32> recent_;
    std::int32_t holder_ = 0;
    std::size_t leafs_passed_ = 0;  // At least as many as the engine has listed.
};

}  // namespace

bool trace_on_target(const Geometry& geometry, const TunedLayout& layout, Subtree root, const Sweep& sweep,
                     Trace& trace) {
    const Probe probe(sweep, layout.border_starts);
    if (!probe.tame) return false;
    if (sweep.is_ray) return TunedWalk<Mover::ray>(geometry, layout, sweep, probe, trace).run(root);
    if (sweep.is_capsule) return TunedWalk<Mover::capsule>(geometry, layout, sweep, probe, trace).run(root);
    return TunedWalk<Mover::box>(geometry, layout, sweep, probe, trace).run(root);
}

}  // namespace urtext::quake3::collision::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urtext::quake3::collision {

HWY_EXPORT(trace_on_target);

bool tuned_trace(const Geometry& geometry, const TunedLayout& layout, Subtree root, const Sweep& sweep,
                 Trace& trace) {
    return HWY_DYNAMIC_DISPATCH(trace_on_target)(geometry, layout, root, sweep, trace);
}

}  // namespace urtext::quake3::collision
#endif
