#pragma once

#include "idtech4/building/effort.hpp"
#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4::building {

/// Nodes in the order of a Cm, whose lists lie in `members`.
struct Tree {
    std::vector<CmNode> nodes;
    std::vector<std::int32_t> members;
    std::vector<std::int32_t> back_first =
        {};                          ///< The nodes, in the order in which the engine searches them.
    std::vector<Bounds> cells = {};  ///< The space of each node, without end where it has no plane.
};

/// Splits space among the boxes of brushes or of polygons, and fills that `list` of each node. A map's
/// polygons join the tree of its brushes later. Throws a Failure.
Tree tree_of(std::span<const Bounds> items, Range CmNode::* list, Effort& effort);

}  // namespace urtext::idtech4::building
