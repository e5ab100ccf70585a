#pragma once

#include <vector>

#include "core/vector_math.hpp"
#include "urtext/idtech4/cm.hpp"

namespace urtext::idtech4 {

/// The lowest and the highest plane on each axis, where there are none.
constexpr Bounds no_planes{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

/// Such an item stays in an inner node.
inline bool straddles_all(const Bounds& item, const Bounds& planes) {
    int straddled = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        straddled +=
            (item.mins[axis] < planes.mins[axis] ? 1 : 0) + (item.maxs[axis] > planes.maxs[axis] ? 1 : 0);
    return straddled == 6;
}

/// Works out which nodes of one model hold which polygons and brushes. A file does not say.
class Membership {
public:
    explicit Membership(std::span<CmNode> nodes) : nodes_(nodes), planes_below_(nodes.size(), no_planes) {
        links_.reserve(2 * nodes.size() + 64);
        pending_.reserve(32);
        // The engine walks the subtree per item. Children follow parents, so one backward pass is enough.
        for (std::size_t i = nodes.size(); i-- > 0;) {
            const CmNode& node = nodes[i];
            if (node.axis < 0) continue;
            Bounds& below = planes_below_[i];
            below.mins[node.axis] = below.maxs[node.axis] = node.distance;
            include(below, planes_below_[i + 1]);
            include(below, planes_below_[node.back]);
        }
    }

    /// Sends the item with this number down from the root, and gives the number of nodes that it passed.
    std::uint64_t place(std::int32_t item, const Bounds& bounds) {
        std::uint64_t visits = 0;
        for (pending_.push_back(0); !pending_.empty();) {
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
        return visits;
    }

    std::size_t link_count() const { return links_.size(); }

    /// Puts all that was placed into `members`, node by node from `first` on, and records where in each
    /// node's `list`.
    void store(Range CmNode::* list, std::span<std::int32_t> members, std::int32_t first) {
        for (const Link& link : links_) ++(nodes_[link.node].*list).count;
        // Each list is filled from its end, since the engine prepends each item.
        std::int32_t end = first;
        for (CmNode& node : nodes_) (node.*list).first = end += (node.*list).count;
        for (const Link& link : links_) members[--(nodes_[link.node].*list).first] = link.item;
        links_.clear();
    }

private:
    struct Link {
        std::int32_t node;
        std::int32_t item;
    };

    std::span<CmNode> nodes_;
    /// The lowest and highest plane on each axis, at or below each node.
    std::vector<Bounds> planes_below_;
    std::vector<Link> links_;
    std::vector<std::int32_t> pending_;
};

}  // namespace urtext::idtech4
