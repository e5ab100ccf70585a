#include "quake3/collision/plain_trace.hpp"

#include "quake3/collision/clip.hpp"
#include "quake3/collision/tree.hpp"

namespace urtext::quake3::collision {
namespace {

class PlainWalk {
public:
    PlainWalk(const Geometry& geometry, const Sweep& sweep, Trace& trace)
        : geometry_(geometry),
          sweep_(sweep),
          swept_(sweep.bounds()),
          trace_(trace),
          met_(geometry.brushes.size() + geometry.patches.size()) {}

    void test_position(std::int32_t root) {
        std::size_t leafs = 0;
        visit_box_leafs(geometry_, root, sweep_.surroundings(), [&](std::int32_t leaf) {
            test_in_leaf(geometry_.leafs[leaf]);
            return !trace_.all_solid && ++leafs < most_position_leafs;
        });
    }

    void sweep_through(std::int32_t child, const Piece& piece) {
        if (trace_.fraction <= piece.from_fraction) return;
        if (child < 0) {
            sweep_through_leaf(geometry_.leafs[leaf_of(child)]);
            return;
        }
        const Node& node = geometry_.nodes[child];
        const float t1 = node_side_of(node.plane, piece.from);
        const float t2 = node_side_of(node.plane, piece.to);
        const float margin = node_margin(sweep_, node.plane.type);
        if (t1 >= margin + 1 && t2 >= margin + 1) {
            sweep_through(node.children[0], piece);
        } else if (t1 < -margin - 1 && t2 < -margin - 1) {
            sweep_through(node.children[1], piece);
        } else {
            const Split split(t1, t2, margin);
            sweep_through(node.children[split.first_child], piece.up_to(split.first_until));
            sweep_through(node.children[1 - split.first_child], piece.on_from(split.second_from));
        }
    }

private:
    // Whether a brush or patch is of the wanted contents and has not been met in another leaf.
    bool takes_turn(std::size_t item, std::int32_t contents) {
        if ((contents & sweep_.mask) == 0 || met_[item]) return false;
        met_[item] = true;
        return true;
    }

    // Visits the leaf's brushes and then its patches, until `finished()`.
    void visit_leaf(const Leaf& leaf, const auto& on_brush, const auto& on_patch, const auto& finished) {
        for (const std::int32_t index : leaf.brushes.of(geometry_.leaf_items)) {
            const Brush& brush = geometry_.brushes[index];
            if (takes_turn(index, brush.contents)) on_brush(brush, brush.sides.of(geometry_.sides));
            if (finished()) return;
        }
        for (const std::int32_t index : leaf.patches.of(geometry_.leaf_items)) {
            const Patch& patch = geometry_.patches[index];
            if (takes_turn(geometry_.brushes.size() + index, patch.contents)) on_patch(patch);
            if (finished()) return;
        }
    }

    void test_in_leaf(const Leaf& leaf) {
        visit_leaf(
            leaf,
            [&](const Brush& brush, std::span<const Side> sides) {
                if (touches(swept_, brush.bounds) && brush_holds(sweep_, sides))
                    stop_inside(brush.contents, trace_);
            },
            [&](const Patch& patch) {
                if (patch_holds(sweep_, patch.shape)) stop_inside(patch.contents, trace_);
            },
            [&] { return trace_.all_solid; });
    }

    void sweep_through_leaf(const Leaf& leaf) {
        visit_leaf(
            leaf,
            [&](const Brush& brush, std::span<const Side> sides) {
                if (comes_near(swept_, brush.bounds)) clip_to_brush(sweep_, sides, brush.contents, trace_);
            },
            [&](const Patch& patch) {
                if (comes_near(swept_, patch.shape.bounds)) clip_to_patch(sweep_, patch, trace_);
            },
            [&] { return trace_.fraction == 0; });
    }

    const Geometry& geometry_;
    const Sweep& sweep_;
    Bounds swept_;
    Trace& trace_;
    std::vector<bool> met_;
};

}  // namespace

void plain_trace(const Geometry& geometry, std::int32_t root, const Sweep& sweep, Trace& trace) {
    PlainWalk walk(geometry, sweep, trace);
    if (sweep.stands_still) {
        walk.test_position(root);
    } else {
        walk.sweep_through(root, {sweep.start, sweep.end, 0, 1});
    }
}

}  // namespace urtext::quake3::collision
