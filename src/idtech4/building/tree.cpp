#include "idtech4/building/tree.hpp"

#include "idtech4/collision/membership.hpp"

namespace urtext::idtech4::building {
namespace {

constexpr float smallest_node = 64;
constexpr std::size_t most_polygons_in_node = 128;
constexpr std::size_t most_brushes_without_tree = 4;
constexpr std::int32_t end_of_list = -1;

class Splitter {
public:
    Splitter(std::span<const Bounds> items, bool are_polygons, Effort& effort)
        : items_(items), are_polygons_(are_polygons), effort_(effort), nodes_(1) {
        Bounds all = no_bounds;
        for (std::int32_t item = 0; item < std::ssize(items); ++item) {
            link(0, item);
            include(all, items[item]);
        }
        if (are_polygons || items.size() > most_brushes_without_tree) split(0, all);
    }

    void store(std::int32_t index, Range CmNode::* list, Tree& tree) const {
        const Node& node = nodes_[index];
        const std::size_t place = tree.nodes.size();
        Range& members = tree.nodes.emplace_back(CmNode{node.axis, node.distance}).*list;
        members.first = static_cast<std::int32_t>(tree.members.size());
        for (std::int32_t at = node.first; at != end_of_list; at = links_[at].next, ++members.count)
            tree.members.push_back(links_[at].item);
        if (node.axis < 0) return;
        store(node.front, list, tree);
        tree.nodes[place].back = static_cast<std::int32_t>(tree.nodes.size());
        store(node.front + 1, list, tree);
    }

    std::size_t node_count() const { return nodes_.size(); }

private:
    struct Node {
        std::int32_t axis = -1;
        float distance = 0;
        std::int32_t front = 0;  ///< The back child follows it.
        std::int32_t first = end_of_list;
        Bounds planes = no_planes;  ///< The lowest and the highest on each axis, here and below.
    };

    struct Link {
        std::int32_t item, next;
    };

    struct Cut {
        std::int32_t axis;
        float distance;
    };

    void link(std::int32_t node, std::int32_t item) {
        effort_.spend(cost::link);
        links_.push_back({item, nodes_[node].first});
        nodes_[node].first = static_cast<std::int32_t>(links_.size()) - 1;
    }

    void push_down(std::int32_t index, std::int32_t item) {
        const Bounds& box = items_[item];
        while (nodes_[index].axis >= 0) {
            const Node& node = nodes_[index];
            effort_.spend(1);
            if (box.mins[node.axis] >= node.distance) {
                index = node.front;
            } else if (box.maxs[node.axis] <= node.distance) {
                index = node.front + 1;
            } else if (straddles_all(box, node.planes)) {
                break;
            } else {
                index = node.front;
                push_down(index + 1, item);
            }
        }
        link(index, item);
    }

    bool is_crowded(std::int32_t index) const {
        std::size_t count = 0;
        for (std::int32_t at = nodes_[index].first; at != end_of_list && count <= most_polygons_in_node;
             at = links_[at].next)
            ++count;
        return are_polygons_ && count > most_polygons_in_node;
    }

    /// Of the sides of all that the last node of the path and its ancestors hold, the nearest to its middle.
    std::optional<float> most_even_cut(const Bounds& box, std::size_t axis) {
        const float low = box.mins[axis], high = box.maxs[axis];
        float least = high - low, found = 0;
        std::uint64_t steps = path_.size();
        for (auto node = path_.rbegin(); node != path_.rend(); ++node) {
            for (std::int32_t at = nodes_[*node].first; at != end_of_list; at = links_[at].next, ++steps) {
                for (const float x : {items_[links_[at].item].mins[axis], items_[links_[at].item].maxs[axis]}) {
                    const float unevenness = std::abs((high - x) - (x - low));
                    const bool is_better = (x > low) & (x < high) & (unevenness < least);
                    least = is_better ? unevenness : least;
                    found = is_better ? x : found;
                }
            }
        }
        effort_.spend(steps);
        return least < high - low ? std::optional(found) : std::nullopt;
    }

    std::optional<Cut> choose_cut(const Bounds& box) {
        const Vec3 size = box.maxs - box.mins;
        std::array axes{0, 1, 2};
        for (const std::size_t i : {0, 1, 0}) {
            if (size[axes[i]] < size[axes[i + 1]]) std::swap(axes[i], axes[i + 1]);
        }
        const bool is_forced = size[axes[0]] < smallest_node && is_crowded(path_.back());
        for (const std::int32_t axis : axes) {
            if (!is_forced && size[axis] < smallest_node) break;
            const std::optional<float> x = most_even_cut(box, axis);
            if (x && (is_forced || std::min(box.maxs[axis] - *x, *x - box.mins[axis]) > smallest_node / 2))
                return Cut{axis, *x};
        }
        return std::nullopt;
    }

    // An ancestor whose planes already span the new one keeps all that it holds, and so do those above it.
    void hand_down(const Cut& cut) {
        for (auto index = path_.rbegin(); index != path_.rend(); ++index) {
            Bounds& planes = nodes_[*index].planes;
            if (planes.mins[cut.axis] <= cut.distance && planes.maxs[cut.axis] >= cut.distance) return;
            planes.mins[cut.axis] = std::min(planes.mins[cut.axis], cut.distance);
            planes.maxs[cut.axis] = std::max(planes.maxs[cut.axis], cut.distance);
            std::int32_t kept = end_of_list;
            for (std::int32_t at = nodes_[*index].first; at != end_of_list; at = links_[at].next) {
                effort_.spend(1);
                if (straddles_all(items_[links_[at].item], planes)) {
                    kept = at;
                    continue;
                }
                (kept == end_of_list ? nodes_[*index].first : links_[kept].next) = links_[at].next;
                push_down(*index, links_[at].item);
            }
        }
    }

    void split(std::int32_t index, const Bounds& box) {
        if (path_.size() > limits::tree_depth)
            fail(ErrorCode::limit, {}, "the collision tree is deeper than {}, the limit", limits::tree_depth);
        path_.push_back(index);
        if (const std::optional<Cut> cut = choose_cut(box)) {
            effort_.spend(2 * cost::node);
            const auto front = static_cast<std::int32_t>(nodes_.size());
            nodes_[index] = {cut->axis, cut->distance, front, nodes_[index].first};
            nodes_.resize(nodes_.size() + 2);
            hand_down(*cut);
            Bounds above = box, below = box;
            above.mins[cut->axis] = below.maxs[cut->axis] = cut->distance;
            split(front, above);
            split(front + 1, below);
        }
        path_.pop_back();
    }

    std::span<const Bounds> items_;
    bool are_polygons_;
    Effort& effort_;
    std::vector<Node> nodes_;
    std::vector<Link> links_;
    std::vector<std::int32_t> path_;  // From the root to the node in hand.
};

}  // namespace

Tree tree_of(std::span<const Bounds> items, Range CmNode::* list, Effort& effort) {
    const Splitter splitter(items, list == &CmNode::polygons, effort);
    Tree tree;
    tree.nodes.reserve(splitter.node_count());
    splitter.store(0, list, tree);
    return tree;
}

}  // namespace urtext::idtech4::building
