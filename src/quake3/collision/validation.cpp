// Checks what queries rely on, in data that comes from the level cache and not from build_geometry().
#include "level/validation.hpp"

#include "core/limits.hpp"
#include "core/work_budget.hpp"
#include "quake3/collision/data.hpp"

namespace urtext::quake3::collision {
namespace {

using level::are_indices;
using level::every;
using level::is_index;
using level::lies_within;

WorkBudget budget_for(std::size_t own) {
    return WorkBudget::of(own + 4 * limits::map_references);
}

bool is_valid_shape(const PatchShape& shape) {
    auto borders = WorkBudget::of(shape.borders.size());
    return every(shape.borders, [&](Border border) { return is_index(border.plane, shape.planes.size()); }) &&
           every(shape.facets, [&](const Facet& facet) {
               return is_index(facet.surface, shape.planes.size()) &&
                      lies_within(facet.borders, shape.borders.size()) && borders.covers(facet.borders.count);
           });
}

// A cycle shows as a tree that is too deep.
bool is_valid_subtree(const Geometry& geometry, std::int32_t child, std::size_t depth, WorkBudget& visits) {
    if (child < 0) return is_index(leaf_of(child), geometry.leafs.size());
    if (!is_index(child, geometry.nodes.size()) || depth > limits::tree_depth || !visits.covers(1))
        return false;
    const Node& node = geometry.nodes[child];
    return node.plane.type <= 3 && is_valid_subtree(geometry, node.children[0], depth + 1, visits) &&
           is_valid_subtree(geometry, node.children[1], depth + 1, visits);
}

bool is_valid_geometry(const Geometry& geometry, std::int32_t area_count) {
    WorkBudget steps = budget_for(geometry.sides.size() + geometry.leaf_items.size() + geometry.nodes.size());
    const auto lists = [&](Range items, std::size_t count) {
        return lies_within(items, geometry.leaf_items.size()) && steps.covers(items.count) &&
               are_indices(items.of(geometry.leaf_items), count);
    };
    const auto is_valid_brush = [&](const Brush& brush) {
        return lies_within(brush.sides, geometry.sides.size()) &&
               (brush.sides.count == 0 || brush.sides.count >= 6) && steps.covers(brush.sides.count);
    };
    const auto is_valid_leaf = [&](const Leaf& leaf) {
        return leaf.area < area_count && lists(leaf.brushes, geometry.brushes.size()) &&
               lists(leaf.patches, geometry.patches.size());
    };
    return !geometry.models.empty() && geometry.models[0].root == 0 &&
           every(geometry.brushes, is_valid_brush) &&
           every(geometry.sides,
                 [](const Side& side) { return side.plane.type <= 3 && side.plane.signbits < 8; }) &&
           std::ranges::all_of(geometry.patches, is_valid_shape, &Patch::shape) &&
           every(geometry.leafs, is_valid_leaf) && every(geometry.models, [&](const Model& model) {
               return is_valid_subtree(geometry, model.root, 1, steps);
           });
}

class LayoutCheck {
public:
    LayoutCheck(const Geometry& geometry, const TunedLayout& layout)
        : geometry_(geometry),
          layout_(layout),
          steps_(budget_for(layout.nodes.size() + layout.boxes.size() + layout.brush_planes.size() +
                            layout.facet_planes.size())) {}

    bool passes() {
        if (layout_.roots.size() != geometry_.models.size() ||
            layout_.brushes.size() != geometry_.brushes.size() ||
            layout_.patches.size() != geometry_.patches.size())
            return false;
        for (std::size_t i = 0; i < layout_.brushes.size(); ++i) {
            if (!holds_planes(layout_.brushes[i], layout_.brush_planes, geometry_.brushes[i].sides.count))
                return false;
        }
        for (std::size_t i = 0; i < layout_.patches.size(); ++i) {
            if (!is_valid_patch(layout_.patches[i], geometry_.patches[i].shape)) return false;
        }
        return every(layout_.roots, [&](Subtree root) { return is_valid_tree(root, 1); });
    }

private:
    // Checks that the blocks hold `count` tame planes, and that no move can hit a spare lane: a query would
    // use that lane's number as a plane's.
    template <class Block>
    bool holds_planes(Range blocks, const Array<Block>& all, std::int32_t count) {
        constexpr auto lanes = static_cast<std::int32_t>(block_lanes);
        if (!lies_within(blocks, all.size()) || blocks.count != (std::int64_t{count} + lanes - 1) / lanes ||
            !steps_.covers(blocks.count))
            return false;
        std::int32_t faults = 0;
        for (const PlaneBlock& block : blocks.of(all)) {
            for (std::int32_t lane = 0; lane < lanes; ++lane) {
                const auto size = [&](const Row<float>& row) {
                    return std::bit_cast<std::int32_t>(row[lane]) & INT32_MAX;
                };
                const std::int32_t longest =
                    std::max({size(block.normals[0]), size(block.normals[1]), size(block.normals[2])});
                const std::int32_t wild = size(block.dists) > std::bit_cast<std::int32_t>(tame_reach) ? 1 : 0;
                const std::int32_t near =
                    std::bit_cast<std::int32_t>(block.dists[lane]) ^ std::bit_cast<std::int32_t>(boundless);
                faults |=
                    (longest > std::bit_cast<std::int32_t>(1.01f) ? 1 : 0) | (lane < count ? wild : near);
            }
            count -= lanes;
        }
        return faults == 0;
    }

    bool holds_items(Range blocks, std::int32_t least, std::size_t end) {
        const auto span = static_cast<std::uint32_t>(end - least);
        const auto is_valid_block = [&](const BoxBlock& block) {
            std::int32_t faults = 0;
            for (std::size_t lane = 0; lane < block_lanes; ++lane) {
                const std::int32_t contents = block.contents[lane];
                faults |= static_cast<std::uint32_t>(block.items[lane]) - least < span ? 0 : contents;
            }
            return faults == 0;
        };
        return lies_within(blocks, layout_.boxes.size()) && steps_.covers(blocks.count) &&
               every(blocks.of(layout_.boxes), is_valid_block);
    }

    bool is_valid_patch(const TunedPatch& patch, const PatchShape& shape) {
        const Range facets{patch.first_facet, static_cast<std::int32_t>(shape.facets.size())};
        if (!lies_within(facets, layout_.facets.size()) || !holds_items(patch.boxes, 0, shape.facets.size()))
            return false;
        for (std::int32_t i = 0; i < facets.count; ++i) {
            if (!holds_planes(layout_.facets[facets.first + i], layout_.facet_planes,
                              1 + shape.facets[i].borders.count))
                return false;
        }
        return true;
    }

    bool is_valid_tree(Subtree subtree, std::size_t depth) {
        if (!subtree.is_node())
            return holds_items({subtree.first, subtree.blocks},
                               -static_cast<std::int32_t>(layout_.patches.size()), layout_.brushes.size());
        if (!is_index(subtree.first, layout_.nodes.size()) || depth > limits::tree_depth || !steps_.covers(1))
            return false;
        const TunedNode& node = layout_.nodes[subtree.first];
        return node.type <= 3 && is_valid_tree(node.children[0], depth + 1) &&
               is_valid_tree(node.children[1], depth + 1);
    }

    const Geometry& geometry_;
    const TunedLayout& layout_;
    WorkBudget steps_;
};

}  // namespace

bool is_valid(const Bsp::Visibility& visibility, std::int32_t cluster_count, std::int32_t area_count) {
    const std::int64_t row_bytes = visibility.row_bytes;
    return is_index(area_count, limits::map_areas + 1) && cluster_count >= 0 &&
           (visibility.rows.empty() ||
            (8 * row_bytes >= cluster_count && std::ssize(visibility.rows) == row_bytes * cluster_count));
}

bool is_valid(const Data& data) {
    return is_valid(data.visibility, data.cluster_count, data.area_count) &&
           is_valid_geometry(data.geometry, data.area_count) &&
           (!data.tuned || LayoutCheck(data.geometry, *data.tuned).passes());
}

}  // namespace urtext::quake3::collision
