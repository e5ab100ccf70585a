#pragma once

#include <vector>

#include "core/array_builder.hpp"
#include "core/work_budget.hpp"
#include "urtext/idtech4/cm.hpp"

namespace urtext::idtech4 {

/// Works out which nodes of one model hold which polygons and brushes, since the file does not say.
class Membership {
public:
    Membership(std::span<CmNode> nodes, WorkBudget& budget);

    /// Sends the item with this number down from the root.
    void place(std::int32_t item, const Bounds& bounds);
    /// Appends all that was placed to `members`, node by node, and records where in each node's `list`.
    void store(Range CmNode::* list, ArrayBuilder<std::int32_t>& members);

private:
    struct Link {
        std::int32_t node;
        std::int32_t item;
    };

    std::span<CmNode> nodes_;
    WorkBudget& budget_;
    /// The lowest and highest plane on each axis, at or below each node.
    std::vector<Bounds> planes_below_;
    std::vector<Link> links_;
    std::vector<std::int32_t> pending_;
};

}  // namespace urtext::idtech4
