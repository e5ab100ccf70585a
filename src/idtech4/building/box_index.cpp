#include "idtech4/building/box_index.hpp"

#include <ranges>

#include "core/simd_targets.hpp"

#define HWY_TARGET_INCLUDE "idtech4/building/box_index.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace urtext::idtech4::building::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Leaves the numbers of the lowest level's boxes in the first vector, and gives their count and the groups
/// looked at.
std::array<std::size_t, 2> find_on_target(std::span<const std::vector<BoxGroup>> levels, const Bounds& given,
                                          BoxIndex::Scratch& scratch) {
    const Bounds box = given;  // So that it stays in registers.
    constexpr hn::CappedTag<float, BoxGroup::size> floats;
    constexpr hn::RebindToSigned<decltype(floats)> ints;
    std::size_t count = 1;
    std::size_t steps = 0;
    if (scratch[0].empty()) scratch[0].resize(32 * BoxGroup::size);
    scratch[0][0] = 0;
    for (const std::vector<BoxGroup>& level : std::views::reverse(levels)) {
        if (scratch[1].size() < count * BoxGroup::size) scratch[1].resize((count + 32) * 2 * BoxGroup::size);
        std::int32_t* found = scratch[1].data();
        for (const std::int32_t number : std::span(scratch[0]).first(count)) {
            const BoxGroup& group = level[number];
            for (std::size_t lane = 0; lane < BoxGroup::size; lane += hn::Lanes(floats)) {
                const auto on = [&](std::size_t axis) HWY_ATTR {
                    return hn::And(
                        hn::Load(floats, &group.mins[axis][lane]) <= hn::Set(floats, box.maxs[axis]),
                        hn::Load(floats, &group.maxs[axis][lane]) >= hn::Set(floats, box.mins[axis]));
                };
                const auto touched = hn::RebindMask(ints, hn::And(hn::And(on(0), on(1)), on(2)));
                const auto first = static_cast<std::int32_t>(number * BoxGroup::size + lane);
                hn::StoreU(hn::Compress(hn::Iota(ints, 0) + hn::Set(ints, first), touched), ints, found);
                found += hn::CountTrue(ints, touched);
            }
        }
        steps += std::exchange(count, found - scratch[1].data());
        std::swap(scratch[0], scratch[1]);
    }
    return {count, steps};
}

}  // namespace urtext::idtech4::building::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urtext::idtech4::building {
namespace {

HWY_EXPORT(find_on_target);

/// No box touches those that are not set.
std::vector<BoxGroup> groups_for(std::size_t count) {
    BoxGroup empty{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        empty.mins[axis].fill(NAN);
        empty.maxs[axis].fill(NAN);
    }
    return std::vector(std::max<std::size_t>((count + BoxGroup::size - 1) / BoxGroup::size, 1), empty);
}

std::vector<BoxGroup> around_each(std::span<const BoxGroup> groups) {
    std::vector<BoxGroup> made = groups_for(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            float low = INFINITY;
            float high = -INFINITY;
            for (const float x : groups[i].mins[axis]) low = std::min(low, x);
            for (const float x : groups[i].maxs[axis]) high = std::max(high, x);
            made[i / BoxGroup::size].mins[axis][i % BoxGroup::size] = low;
            made[i / BoxGroup::size].maxs[axis][i % BoxGroup::size] = high;
        }
    }
    return made;
}

}  // namespace

BoxIndex::BoxIndex(const Tree& tree, Range CmNode::* list, std::span<const Bounds> boxes) {
    std::size_t count = 0;
    for (const CmNode& node : tree.nodes) count += (node.*list).count;
    items_.reserve(count);
    std::vector<BoxGroup>& lowest = levels_.emplace_back(groups_for(count));
    for (const std::int32_t node : tree.back_first) {
        for (const std::int32_t item : (tree.nodes[node].*list).of(tree.members)) {
            BoxGroup& group = lowest[items_.size() / BoxGroup::size];
            const std::size_t lane = items_.size() % BoxGroup::size;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                group.mins[axis][lane] = std::max(tree.cells[node].mins[axis], boxes[item].mins[axis]);
                group.maxs[axis][lane] = std::min(tree.cells[node].maxs[axis], boxes[item].maxs[axis]);
            }
            items_.push_back(item);
        }
    }
    while (levels_.back().size() > 1) levels_.push_back(around_each(levels_.back()));
}

std::span<const std::int32_t> BoxIndex::find(const Bounds& box, Scratch& scratch, Effort& effort) const {
    const auto [count, steps] = HWY_DYNAMIC_DISPATCH(find_on_target)(levels_, box, scratch);
    effort.spend(count + 2 * steps);
    return std::span(scratch[0]).first(count);
}

}  // namespace urtext::idtech4::building
#endif
