#include <ranges>

#include "idtech4/building/box_index.hpp"
#include "idtech4/building/draft.hpp"

namespace urtext::idtech4::building {
namespace {

class FoldFinder {
public:
    explicit FoldFinder(Draft& draft) : draft_(draft), welder_(draft.welder), states_(draft.polygons.size()) {
        open_.reserve(16);
    }

    void run() {
        std::vector<Bounds> boxes;
        boxes.reserve(draft_.polygons.size());
        std::ranges::transform(draft_.polygons, std::back_inserter(boxes), &Polygon::bounds);
        const Tree& tree = draft_.tree;
        const BoxIndex index(tree, &CmNode::polygons, boxes);
        for (const std::int32_t node : tree.back_first) {
            for (const std::int32_t number : tree.nodes[node].polygons.of(tree.members)) {
                if (!std::exchange(states_[number].is_done, true)) mark_edges_of(number, index);
            }
        }
    }

private:
    struct State {
        bool is_done = false;
        std::uint64_t compared_at = 0;
    };

    struct OpenEdge {
        std::int32_t number;
        std::array<Vec3, 2> ends;
        QuadBox box;
        Vec3 inwards;
    };

    void mark_edges_of(std::int32_t number, const BoxIndex& index) {
        const Polygon& own = draft_.polygons[number];
        const Substance& material = draft_.material_of(own);
        if (material.is_double) return;
        open_.clear();
        for (const std::int32_t edge : draft_.edges_of(own)) {
            if (welder_.edges[std::abs(edge)].is_internal) continue;
            const std::array ends{welder_.tail_place(edge), welder_.tail_place(-edge)};
            open_.push_back({edge, ends, box_around(std::array{quad_of(ends[0]), quad_of(ends[1])}),
                             cross(own.origin.plane.normal, ends[1] - ends[0])});
        }
        if (open_.empty()) return;
        swept_at_ = ++time_;
        for (const std::int32_t entry : index.find(own.bounds, scratch_, draft_.effort)) {
            if (open_.empty()) return;
            const std::int32_t other = index.item_of(entry);
            // Meeting a polygon again changes something only if an edge has been marked since.
            if (std::exchange(states_[other].compared_at, time_) != time_ && other != number &&
                draft_.material_of(draft_.polygons[other]).contents == material.contents)
                compare_with(draft_.polygons[other]);
        }
    }

    void compare_with(const Polygon& other) {
        const QuadBox bounds = QuadBox::of(other.bounds);
        const QuadBox reach{bounds.mins - all(thickness), bounds.maxs + all(thickness)};
        const std::span<const std::int32_t> others = draft_.edges_of(other);
        draft_.effort.spend(open_.size());
        for (const OpenEdge& edge : open_) {
            if ((sign_bits(edge.box.mins < reach.mins) | sign_bits(reach.maxs < edge.box.maxs)) != 0)
                continue;
            draft_.effort.spend(others.size());
            Welder::Edge& shared = welder_.edges[std::abs(edge.number)];
            std::int32_t its_use = 0;
            for (const std::int32_t number : std::views::reverse(others))
                its_use = std::abs(number) == std::abs(edge.number) ? number : its_use;
            const auto gap = [&](std::size_t end) {
                return std::abs(height_over(other.origin.plane, edge.ends[end]));
            };
            if (shared.is_internal || (its_use != 0 ? shared.users > 2 || its_use == edge.number
                                                    : std::max(gap(0), gap(1)) > thickness))
                continue;
            // A fold that stands out. The engine then looks at no more of the edges.
            if (dot(other.origin.plane.normal, edge.inwards) < 0) break;
            if (its_use == 0 && !lies_on(other, edge.ends)) continue;
            shared.is_internal = true;
            ++time_;
        }
        if (time_ != swept_at_)
            std::erase_if(open_, [&](const OpenEdge& edge) {
                return welder_.edges[std::abs(edge.number)].is_internal;
            });
        swept_at_ = time_;
    }

    bool lies_on(const Polygon& polygon, const std::array<Vec3, 2>& points) const {
        bool is_outside = false;
        for (const std::int32_t edge : draft_.edges_of(polygon)) {
            const Vec3 outwards = cross(welder_.along(edge), polygon.origin.plane.normal);
            for (const Vec3& point : points)
                is_outside |= dot(point - welder_.tail_place(edge), outwards) > thickness;
        }
        return !is_outside;
    }

    Draft& draft_;
    Welder& welder_;
    std::vector<State> states_;
    BoxIndex::Scratch scratch_;
    std::vector<OpenEdge> open_;  // Of the polygon in hand.
    std::uint64_t time_ = 0;      // It passes with each polygon and with each edge that is marked.
    std::uint64_t swept_at_ = 0;
};

}  // namespace

void Draft::find_internal_edges() {
    FoldFinder(*this).run();
}

}  // namespace urtext::idtech4::building
