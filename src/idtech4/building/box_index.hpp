#pragma once

#include "core/quad.hpp"
#include "idtech4/building/tree.hpp"

namespace urtext::idtech4::building {

/// Eight boxes, side by side.
struct alignas(32) BoxGroup {
    static constexpr std::size_t size = 8;

    std::array<std::array<float, size>, 3> mins, maxs;
};

/// Gives what the engine's search with a box finds in one list of each node, in the same order and with the
/// same repeats. That search takes a branch at every node. It finds an entry just if the box touches both the
/// item and the node's cell, so this one looks for such entries, through groups of those that follow one
/// another.
class BoxIndex {
public:
    /// `boxes` are those of the items.
    BoxIndex(const Tree& tree, Range CmNode::* list, std::span<const Bounds> boxes);

    /// Room to work in, for one thread.
    using Scratch = std::array<std::vector<std::int32_t>, 2>;

    /// The numbers of the entries, until `scratch` is used again.
    std::span<const std::int32_t> find(const Bounds& box, Scratch& scratch, Effort& effort) const;
    std::int32_t item_of(std::int32_t entry) const { return items_[entry]; }

    /// What a box must touch to find the entry.
    QuadBox box_of(std::int32_t entry) const {
        const auto& [mins, maxs] = levels_[0][entry / BoxGroup::size];
        const std::size_t lane = entry % BoxGroup::size;
        return {quad_of(mins[0][lane], mins[1][lane], mins[2][lane], 0),
                quad_of(maxs[0][lane], maxs[1][lane], maxs[2][lane], 0)};
    }

private:
    std::vector<std::int32_t> items_;
    /// Box i of each level is around group i of the one before, and the last level has one group.
    std::vector<std::vector<BoxGroup>> levels_;
};

}  // namespace urtext::idtech4::building
