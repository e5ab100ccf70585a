#include "quake3/collision/tuned_layout.hpp"

#include <algorithm>

#include "quake3/collision/tree.hpp"

namespace urtext::quake3::collision {
namespace {

constexpr Bounds nowhere{{boundless, boundless, boundless}, {-boundless, -boundless, -boundless}};
constexpr Bounds everywhere{nowhere.maxs, nowhere.mins};

struct CullBox {
    Bounds bounds = nowhere;
    std::int32_t contents = 0;

    void add(const CullBox& other) {
        if (other.contents != 0) include(bounds, other.bounds);
        contents |= other.contents;
    }

    Faces faces() const {
        return {bounds.mins[0], bounds.mins[1], bounds.mins[2],
                bounds.maxs[0], bounds.maxs[1], bounds.maxs[2]};
    }
};

template <class AnyPlane>
bool is_tame(const AnyPlane& plane) {
    return dot(plane.normal, plane.normal) <= 1.002f && std::abs(plane.dist) <= tame_reach;
}

bool is_tame(const Geometry& geometry) {
    const auto tame_patch = [](const Patch& patch) {
        return std::ranges::all_of(patch.shape.planes, is_tame<PatchPlane>);
    };
    return std::ranges::all_of(geometry.sides, is_tame<Plane>, &Side::plane) &&
           std::ranges::all_of(geometry.nodes, is_tame<Plane>, &Node::plane) &&
           std::ranges::all_of(geometry.patches, tame_patch);
}

// An outward plane as a face of a cull box. Within tame reach it strays from `coordinate` by at most `slack`.
struct AxialFace {
    std::size_t face;
    float coordinate;
    float slack;

    static std::optional<AxialFace> of(const Vec3& normal, float dist) {
        constexpr float greatest_tilt = 0.001f;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float tilt = std::abs(std::abs(normal[axis]) - 1) + std::abs(normal[(axis + 1) % 3]) +
                               std::abs(normal[(axis + 2) % 3]);
            if (tilt > greatest_tilt) continue;
            const bool upper = normal[axis] > 0;
            return AxialFace{upper ? axis + 3 : axis, upper ? dist : -dist, tilt * tame_reach};
        }
        return std::nullopt;
    }

    /// Whether it made the bounds smaller.
    bool tighten(Bounds& bounds) const {
        float& bound = face < 3 ? bounds.mins[face] : bounds.maxs[face - 3];
        const float tighter =
            face < 3 ? std::max(bound, coordinate - slack) : std::min(bound, coordinate + slack);
        return std::exchange(bound, tighter) != tighter;
    }
};

// Fills blocks lane by lane.
template <class Block>
class BlockWriter {
public:
    BlockWriter(std::vector<Block>& blocks, const Block& blank)
        : blocks_(blocks), blank_(blank), first_(blocks.size()) {}

    std::pair<Block&, std::size_t> next_lane() {
        if (lanes_ % block_lanes == 0) blocks_.push_back(blank_);
        return {blocks_.back(), lanes_++ % block_lanes};
    }

    Range written() const {
        return {static_cast<std::int32_t>(first_), static_cast<std::int32_t>(blocks_.size() - first_)};
    }

private:
    std::vector<Block>& blocks_;
    const Block& blank_;
    std::size_t first_;
    std::size_t lanes_ = 0;
};

constexpr BoxBlock blank_boxes{};
constexpr FacetBlock blank_planes = [] {
    FacetBlock block{};
    block.dists.fill(boundless);
    return block;
}();

void set_plane(PlaneBlock& block, std::size_t lane, const Vec3& normal, float dist) {
    for (std::size_t axis = 0; axis < 3; ++axis) block.normals[axis][lane] = normal[axis];
    block.dists[lane] = dist;
}

void add_box(BlockWriter<BoxBlock>& writer, const CullBox& box, std::int32_t item, CullBox& whole) {
    if (box.contents == 0) return;
    const auto [block, lane] = writer.next_lane();
    const Faces faces = box.faces();
    for (std::size_t face = 0; face < faces.size(); ++face) block.faces[face][lane] = faces[face];
    block.contents[lane] = box.contents;
    block.items[lane] = item;
    whole.add(box);
}

class LayoutBuilder {
public:
    explicit LayoutBuilder(const Geometry& geometry)
        : geometry_(geometry), nodes_(geometry.nodes.size()), leafs_(geometry.leafs.size()) {}

    TunedLayout build() && {
        reserve();
        for (const Brush& brush : geometry_.brushes) brush_boxes_.push_back(add_brush(brush));
        for (const Patch& patch : geometry_.patches) patch_boxes_.push_back(add_patch(patch));
        for (const Model& model : geometry_.models) layout_.roots.push_back(add_subtree(model.root).subtree);
        return {std::move(layout_.roots),   std::move(layout_.nodes),        std::move(layout_.boxes),
                std::move(layout_.brushes), std::move(layout_.brush_planes), std::move(layout_.patches),
                std::move(layout_.facets),  std::move(layout_.facet_planes), layout_.border_starts};
    }

private:
    struct Built {
        Subtree subtree;
        CullBox box;
        std::size_t leafs = 1;
    };

    void reserve() {
        const auto blocks_for = [](std::size_t lanes) { return (lanes + block_lanes - 1) / block_lanes; };
        std::size_t boxes = 0;
        std::size_t brush_planes = 0;
        std::size_t facet_planes = 0;
        for (const Leaf& leaf : geometry_.leafs) boxes += blocks_for(leaf.brushes.count + leaf.patches.count);
        for (const Brush& brush : geometry_.brushes) brush_planes += blocks_for(brush.sides.count);
        for (const Patch& patch : geometry_.patches) {
            boxes += blocks_for(patch.shape.facets.size());
            for (const Facet& facet : patch.shape.facets) facet_planes += blocks_for(1 + facet.borders.count);
        }
        layout_.nodes.reserve(geometry_.nodes.size());
        layout_.boxes.reserve(boxes);
        layout_.brush_planes.reserve(brush_planes);
        layout_.facet_planes.reserve(facet_planes);
    }

    CullBox add_brush(const Brush& brush) {
        BlockWriter<PlaneBlock> planes(layout_.brush_planes, blank_planes);
        Bounds bounds = everywhere;
        for (const Side& side : brush.sides.of(geometry_.sides)) {
            const auto [block, lane] = planes.next_lane();
            set_plane(block, lane, side.plane.normal, side.plane.dist);
            if (const auto face = AxialFace::of(side.plane.normal, side.plane.dist)) face->tighten(bounds);
        }
        layout_.brushes.push_back(planes.written());
        include(bounds, brush.bounds);  // Position tests go by these, axial sides or not.
        return {bounds, brush.sides.count > 0 ? brush.contents : 0};
    }

    Bounds add_facet(const PatchShape& shape, const Facet& facet) {
        BlockWriter<FacetBlock> planes(layout_.facet_planes, blank_planes);
        Bounds bounds = everywhere;
        const auto add_plane = [&](Border border) {
            const auto [block, lane] = planes.next_lane();
            set_plane(block, lane, shape.planes[border.plane].normal, shape.planes[border.plane].dist);
            block.flips[lane] = border.inward != 0 ? -0.0f : 0.0f;
            const PatchPlane outward = shape.outward(border);
            const auto face = AxialFace::of(outward.normal, outward.dist);
            // A ray that starts on the surface does not face it, and so misses.
            if (face && face->tighten(bounds) && border.plane != facet.surface) {
                const float reach = face->slack > 0 ? face->slack + 0.0625f : 0.001f;
                layout_.border_starts.add(face->face, face->coordinate - reach, face->coordinate + reach);
            }
        };
        add_plane({facet.surface});
        std::ranges::for_each(facet.borders.of(shape.borders), add_plane);
        layout_.facets.push_back(planes.written());
        return bounds;
    }

    CullBox add_patch(const Patch& patch) {
        const auto first_facet = static_cast<std::int32_t>(layout_.facets.size());
        BlockWriter<BoxBlock> boxes(layout_.boxes, blank_boxes);
        CullBox whole;
        for (std::int32_t i = 0; i < std::ssize(patch.shape.facets); ++i) {
            add_box(boxes, {add_facet(patch.shape, patch.shape.facets[i]), patch.contents}, i, whole);
        }
        layout_.patches.push_back({boxes.written(), first_facet});
        return whole;
    }

    Built add_leaf(const Leaf& leaf) {
        BlockWriter<BoxBlock> boxes(layout_.boxes, blank_boxes);
        CullBox whole;
        for (const std::int32_t brush : leaf.brushes.of(geometry_.leaf_items)) {
            add_box(boxes, brush_boxes_[brush], brush, whole);
        }
        for (const std::int32_t patch : leaf.patches.of(geometry_.leaf_items)) {
            add_box(boxes, patch_boxes_[patch], ~patch, whole);
        }
        return {{boxes.written().first, boxes.written().count}, whole};
    }

    Built add_node(const Node& node) {
        const auto index = static_cast<std::int32_t>(layout_.nodes.size());
        layout_.nodes.emplace_back();
        const Built& front = add_subtree(node.children[0]);
        const Built& back = add_subtree(node.children[1]);
        Built built{{index, Subtree::node_mark},
                    front.box,
                    std::min(front.leafs + back.leafs, most_position_leafs + 1)};
        built.box.add(back.box);

        Vec3 normal = node.plane.normal;
        if (node.plane.type < non_axial) {
            normal = {};
            normal[node.plane.type] = 1;
        }
        layout_.nodes[index] = {normal,
                                node.plane.dist,
                                node.plane.type,
                                static_cast<std::uint16_t>(built.leafs),
                                built.box.contents,
                                {front.subtree, back.subtree},
                                built.box.faces()};
        return built;
    }

    // A node or leaf with several parents is laid out once.
    const Built& add_subtree(std::int32_t child) {
        std::optional<Built>& built = child < 0 ? leafs_[leaf_of(child)] : nodes_[child];
        if (!built)
            built = child < 0 ? add_leaf(geometry_.leafs[leaf_of(child)]) : add_node(geometry_.nodes[child]);
        return *built;
    }

    const Geometry& geometry_;
    std::vector<CullBox> brush_boxes_;
    std::vector<CullBox> patch_boxes_;
    std::vector<std::optional<Built>> nodes_;
    std::vector<std::optional<Built>> leafs_;
    struct {
        std::vector<Subtree> roots;
        std::vector<TunedNode> nodes;
        std::vector<BoxBlock> boxes;
        std::vector<Range> brushes;
        std::vector<PlaneBlock> brush_planes;
        std::vector<TunedPatch> patches;
        std::vector<Range> facets;
        std::vector<FacetBlock> facet_planes;
        BorderStarts border_starts;
    } layout_;
};

}  // namespace

void BorderStarts::add(std::size_t face, float from, float to) {
    for (std::size_t cell = cell_of(from); cell <= cell_of(to); ++cell)
        cells[face][cell % cell_count / 64] |= std::uint64_t{1} << (cell % 64);
}

std::optional<TunedLayout> build_tuned_layout(const Geometry& geometry) {
    if (!is_tame(geometry)) return std::nullopt;
    return LayoutBuilder(geometry).build();
}

}  // namespace urtext::quake3::collision
