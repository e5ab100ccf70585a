#pragma once

#include "idtech4/building/effort.hpp"
#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4::building {

/// Nodes in the order of a Cm, whose lists lie in `members`.
struct Tree {
    std::vector<CmNode> nodes;
    std::vector<std::int32_t> members;
};

/// Splits space among the boxes of brushes or of polygons, and fills that `list` of each node. A map's polygons
/// join the tree of its brushes later. Throws a Failure.
Tree tree_of(std::span<const Bounds> items, Range CmNode::* list, Effort& effort);

/// The engine's search with a box: calls `visit(node)` for each node that it touches, back before front, until
/// that gives false. `pending` is only room to work in.
void visit_nodes(std::span<const CmNode> nodes, const Bounds& box, std::vector<std::int32_t>& pending,
                 Effort& effort, const auto& visit) {
    pending.clear();
    for (std::int32_t index = 0; visit(nodes[index]);) {
        effort.spend(1);
        const CmNode& node = nodes[index];
        if (node.axis < 0) {
            if (pending.empty()) return;
            index = pending.back();
            pending.pop_back();
        } else if (box.mins[node.axis] > node.distance) {
            ++index;
        } else {
            if (!(box.maxs[node.axis] < node.distance)) pending.push_back(index + 1);
            index = node.back;
        }
    }
}

}  // namespace urtext::idtech4::building
