#pragma once

#include <atomic>

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::idtech4::building {

/// What a step costs that leaves something in memory, where a comparison costs 1.
namespace cost {
constexpr std::uint64_t link = 16, node = 64, patch_point = 256;
}

/// The steps that one build may take, on all its threads together. Whether they suffice does not depend on
/// the threads.
class Allowance {
public:
    /// For so many sides of brushes, points of patches, or triangles.
    explicit Allowance(std::uint64_t items)
        : allowed_(limits::building_steps + limits::building_steps_per_item * items) {}

    void spend(std::uint64_t steps) {
        const std::uint64_t spent = spent_ += steps;
        if (spent > allowed_)
            fail(ErrorCode::limit, {},
                 "building its collision takes more than {} steps, the limit for geometry of this size",
                 allowed_);
    }

private:
    const std::uint64_t allowed_;
    std::atomic<std::uint64_t> spent_ = 0;
};

/// One thread's account with an Allowance.
class Effort {
public:
    explicit Effort(Allowance& allowance) : allowance_(allowance) {}

    void spend(std::uint64_t steps) {
        unsettled_ += steps;
        if (unsettled_ > 1 << 16) [[unlikely]]
            settle();
    }

    /// Call it when the work is done.
    [[gnu::noinline]] void settle() { allowance_.spend(std::exchange(unsettled_, 0)); }

private:
    Allowance& allowance_;
    std::uint64_t unsettled_ = 0;
};

}  // namespace urtext::idtech4::building
