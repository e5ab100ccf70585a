#pragma once

#include <span>
#include <vector>

#include "urtext/idtech4/cm.hpp"

namespace urtext::idtech4 {

/// The order in which the engine goes over a whole tree: a node, all behind it, and then all in front of it.
inline std::vector<std::int32_t> back_first_order(std::span<const CmNode> nodes) {
    std::vector<std::int32_t> order;
    order.reserve(nodes.size());
    std::vector<std::int32_t> pending;
    pending.reserve(64);
    for (pending.push_back(0); !pending.empty();) {
        const std::int32_t node = order.emplace_back(pending.back());
        pending.pop_back();
        if (nodes[node].axis < 0) continue;
        pending.push_back(node + 1);
        pending.push_back(nodes[node].back);
    }
    return order;
}

}  // namespace urtext::idtech4
