#include "idtech4/collision/membership.hpp"

#include "core/vector_math.hpp"

namespace urtext::idtech4 {
namespace {

bool straddles_all(const Bounds& item, const Bounds& planes) {
    int straddled = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        straddled +=
            (item.mins[axis] < planes.mins[axis] ? 1 : 0) + (item.maxs[axis] > planes.maxs[axis] ? 1 : 0);
    return straddled == 6;
}

}  // namespace

Membership::Membership(std::span<CmNode> nodes, WorkBudget& budget)
    : nodes_(nodes),
      budget_(budget),
      planes_below_(nodes.size(), {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}) {
    // The engine walks the subtree for each item. Children follow their parents, so one pass backwards does.
    for (std::size_t i = nodes.size(); i-- > 0;) {
        const CmNode& node = nodes[i];
        if (node.axis < 0) continue;
        Bounds& below = planes_below_[i];
        below.mins[node.axis] = below.maxs[node.axis] = node.distance;
        include(below, planes_below_[i + 1]);
        include(below, planes_below_[node.back]);
    }
}

void Membership::place(std::int32_t item, const Bounds& bounds) {
    std::uint64_t visits = 0;
    for (pending_.assign(1, 0); !pending_.empty();) {
        std::int32_t index = pending_.back();
        pending_.pop_back();
        for (++visits; nodes_[index].axis >= 0; ++visits) {
            const CmNode& node = nodes_[index];
            if (bounds.mins[node.axis] >= node.distance) {
                ++index;
            } else if (bounds.maxs[node.axis] <= node.distance) {
                index = node.back;
            } else if (straddles_all(bounds, planes_below_[index])) {
                break;
            } else {
                pending_.push_back(node.back);
                ++index;
            }
        }
        links_.push_back({index, item});
    }
    budget_.spend(visits, "nodes that polygons and brushes pass through");
}

void Membership::store(Range CmNode::* list, ArrayBuilder<std::int32_t>& members) {
    for (const Link& link : links_) ++(nodes_[link.node].*list).count;
    // Each list is filled from its end, since the engine puts each newcomer in front.
    std::int32_t end = members.size();
    members.extend(links_.size());
    for (CmNode& node : nodes_) (node.*list).first = end += (node.*list).count;
    for (const Link& link : links_) members[--(nodes_[link.node].*list).first] = link.item;
    links_.clear();
}

}  // namespace urtext::idtech4
