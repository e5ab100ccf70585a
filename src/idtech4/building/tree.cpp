#include "idtech4/building/tree.hpp"

#include <ranges>

#include "core/quad.hpp"
#include "idtech4/collision/membership.hpp"
#include "idtech4/collision/tree_order.hpp"

namespace urtext::idtech4::building {
namespace {

constexpr float smallest_node = 64;
constexpr std::size_t most_polygons_in_node = 128;
constexpr std::size_t most_brushes_without_tree = 4;
constexpr std::int32_t end_of_list = -1;

class Splitter {
public:
    Splitter(std::span<const Bounds> items, bool are_polygons, Effort& effort)
        : are_polygons_(are_polygons), effort_(effort), nodes_(1) {
        nodes_.reserve(64 + 6 * items.size());
        links_.reserve(64 + 16 * items.size());
        items_.reserve(items.size());
        path_.reserve(64);
        holders_.reserve(64);
        Bounds whole = no_bounds;
        for (std::int32_t item = 0; item < std::ssize(items); ++item) {
            link(0, item);
            include(whole, items[item]);
            items_.push_back(QuadBox::of(items[item]));
        }
        if (are_polygons || items.size() > most_brushes_without_tree) split(0, QuadBox::of(whole));
    }

    void store(std::int32_t index, Bounds cell, Range CmNode::* list, Tree& tree) const {
        const Node& node = nodes_[index];
        const std::size_t place = tree.nodes.size();
        Range& members = tree.nodes.emplace_back(CmNode{node.axis, node.distance}).*list;
        members.first = static_cast<std::int32_t>(tree.members.size());
        for (std::int32_t at = node.first; at != end_of_list; at = links_[at].next, ++members.count)
            tree.members.push_back(links_[at].item);
        tree.cells.push_back(cell);
        if (node.axis < 0) return;
        const float low = std::exchange(cell.mins[node.axis], node.distance);
        store(node.front, cell, list, tree);
        tree.nodes[place].back = static_cast<std::int32_t>(tree.nodes.size());
        cell.maxs[node.axis] = std::exchange(cell.mins[node.axis], low);
        store(node.front + 1, cell, list, tree);
    }

    std::size_t node_count() const { return nodes_.size(); }

private:
    struct Node {
        std::int32_t axis = -1;
        float distance = 0;
        std::int32_t front = 0;  ///< The back child follows it.
        std::int32_t first = end_of_list;
        QuadBox planes =
            QuadBox::of(no_planes);  ///< The lowest and the highest on each axis, here and below.
    };

    struct Link {
        std::int32_t item, next;
    };

    struct Division {
        std::int32_t axis;
        float distance;
    };

    /// As straddles_all().
    static bool stays_above(const QuadBox& item, const QuadBox& planes) {
        return (sign_bits((item.mins < planes.mins) & (planes.maxs < item.maxs)) & 7) == 7;
    }

    /// `quad`, with the division's distance on its axis.
    static Quad with_plane(Quad quad, const Division& cut) {
        return either(equal(quad_of(0, 1, 2, 3), all(static_cast<float>(cut.axis))), all(cut.distance), quad);
    }

    void link(std::int32_t node, std::int32_t item) {
        effort_.spend(cost::link);
        links_.push_back({item, nodes_[node].first});
        nodes_[node].first = static_cast<std::int32_t>(links_.size()) - 1;
    }

    void push_down(std::int32_t index, std::int32_t item) {
        const Vec4 mins = numbers_of(items_[item].mins);
        const Vec4 maxs = numbers_of(items_[item].maxs);
        while (nodes_[index].axis >= 0) {
            const Node& node = nodes_[index];
            effort_.spend(1);
            if (mins[node.axis] >= node.distance) {
                index = node.front;
            } else if (maxs[node.axis] <= node.distance) {
                index = node.front + 1;
            } else if (stays_above(items_[item], node.planes)) {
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
        return count > most_polygons_in_node;
    }

    /// On each axis, of the sides of all that the last node of the path and its ancestors hold, the nearest
    /// to its middle. It is NaN where none is within the box.
    Quad most_even_cuts(const QuadBox& box) {
        Quad least = box.maxs - box.mins;
        Quad found = all(NAN);
        std::uint64_t steps = 0;
        for (const std::size_t depth : std::views::reverse(holders_)) {
            for (std::int32_t at = nodes_[path_[depth]].first; at != end_of_list;
                 at = links_[at].next, ++steps) {
                for (const Quad x : {items_[links_[at].item].mins, items_[links_[at].item].maxs}) {
                    const Quad unevenness =
                        either((box.mins < x) & (x < box.maxs), magnitudes((box.maxs - x) - (x - box.mins)),
                               all(INFINITY));
                    found = either(unevenness < least, x, found);
                    least = lower(least, unevenness);
                }
            }
        }
        effort_.spend(steps);
        return found;
    }

    /// On the longest axis that allows one, and of equals the first.
    std::optional<Division> choose_cut(const QuadBox& box) {
        const Quad size = box.maxs - box.mins;
        const bool is_small = (sign_bits(size < all(smallest_node)) & 7) == 7;
        if (is_small && !(are_polygons_ && is_crowded(path_.back()))) return std::nullopt;
        const Quad x = most_even_cuts(box);
        const Quad is_allowed =
            is_small ? equal(x, x)
                     : (all(smallest_node / 2) < box.maxs - x) & (all(smallest_node / 2) < x - box.mins);
        if ((sign_bits(is_allowed) & 7) == 0) return std::nullopt;
        const Vec4 lengths = numbers_of(size & is_allowed);
        const std::int32_t of_two = lengths[1] > lengths[0] ? 1 : 0;
        const std::int32_t axis = lengths[2] > std::max(lengths[0], lengths[1]) ? 2 : of_two;
        return Division{axis, numbers_of(x)[axis]};
    }

    // An ancestor whose planes already span the new one keeps all that it holds, and so do those above it.
    void hand_down(const Division& cut) {
        auto index = path_.rbegin();
        for (; index != path_.rend(); ++index) {
            QuadBox& planes = nodes_[*index].planes;
            const QuadBox wider{lower(planes.mins, with_plane(planes.mins, cut)),
                                higher(planes.maxs, with_plane(planes.maxs, cut))};
            if ((sign_bits(wider.mins < planes.mins) | sign_bits(planes.maxs < wider.maxs)) == 0) break;
            planes = wider;
            std::int32_t kept = end_of_list;
            for (std::int32_t at = nodes_[*index].first; at != end_of_list; at = links_[at].next) {
                effort_.spend(1);
                if (stays_above(items_[links_[at].item], planes)) {
                    kept = at;
                    continue;
                }
                (kept == end_of_list ? nodes_[*index].first : links_[kept].next) = links_[at].next;
                push_down(*index, links_[at].item);
            }
        }
        find_holders_from(path_.rend() - index);
    }

    void find_holders_from(std::size_t depth) {
        while (!holders_.empty() && holders_.back() >= depth) holders_.pop_back();
        effort_.spend(path_.size() - depth);
        for (; depth < path_.size(); ++depth) {
            if (nodes_[path_[depth]].first != end_of_list) holders_.push_back(depth);
        }
    }

    void split(std::int32_t index, const QuadBox& box) {
        if (path_.size() > limits::tree_depth)
            fail(ErrorCode::limit, {}, "the collision tree is deeper than {}, the limit", limits::tree_depth);
        path_.push_back(index);
        find_holders_from(path_.size() - 1);
        if (const std::optional<Division> cut = choose_cut(box)) {
            effort_.spend(2 * cost::node);
            const auto front = static_cast<std::int32_t>(nodes_.size());
            nodes_[index] = {cut->axis, cut->distance, front, nodes_[index].first};
            nodes_.resize(nodes_.size() + 2);
            hand_down(*cut);
            split(front, {with_plane(box.mins, *cut), box.maxs});
            split(front + 1, {box.mins, with_plane(box.maxs, *cut)});
        }
        path_.pop_back();
    }

    std::vector<QuadBox> items_;
    bool are_polygons_;
    Effort& effort_;
    std::vector<Node> nodes_;
    std::vector<Link> links_;
    std::vector<std::int32_t> path_;    // From the root to the node in hand.
    std::vector<std::size_t> holders_;  // The places on that path whose lists are not empty.
};

}  // namespace

Tree tree_of(std::span<const Bounds> items, Range CmNode::* list, Effort& effort) {
    const Splitter splitter(items, list == &CmNode::polygons, effort);
    Tree tree;
    tree.nodes.reserve(splitter.node_count());
    tree.cells.reserve(splitter.node_count());
    tree.members.reserve(2 * splitter.node_count() + items.size());
    splitter.store(0, {no_planes.maxs, no_planes.mins}, list, tree);
    tree.back_first = back_first_order(tree.nodes);
    return tree;
}

}  // namespace urtext::idtech4::building
