#pragma once

#include <string_view>

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext {

/// Bounds the work that a small file can cause by referring to the same items again and again.
class WorkBudget {
public:
    /// For parsing: it grows with the file.
    explicit WorkBudget(std::uint64_t file_size)
        : allowed_(limits::shared_work + limits::shared_work_per_byte * file_size) {}

    static WorkBudget of(std::uint64_t steps) {
        WorkBudget budget(0);
        budget.allowed_ = budget.left_ = steps;
        return budget;
    }

    /// For what is drawn or exported.
    static WorkBudget for_vertices() { return of(limits::shown_vertices); }

    /// Spends the steps, and tells whether that many were left.
    bool covers(std::uint64_t steps) {
        const bool fits = steps <= left_;
        left_ = fits ? left_ - steps : 0;
        return fits;
    }

    /// The same, but it throws a Failure that names `what` was counted.
    void spend(std::uint64_t steps, std::string_view what) {
        if (!covers(steps))
            fail(ErrorCode::limit, {}, "{}: more than {}, the limit for this file", what, allowed_);
    }

private:
    std::uint64_t allowed_;
    std::uint64_t left_ = allowed_;
};

}  // namespace urtext
