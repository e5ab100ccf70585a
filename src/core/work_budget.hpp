#pragma once

#include <string_view>

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext {

/// Keeps work that a file can multiply, by referring to the same things again and again, in step with its
/// size.
class WorkBudget {
public:
    explicit WorkBudget(std::uint64_t file_size)
        : allowed_(limits::shared_work + limits::shared_work_per_byte * file_size) {}

    void spend(std::uint64_t steps, std::string_view what) {
        spent_ += steps;
        if (spent_ > allowed_)
            fail(ErrorCode::limit, {}, "{}: more than {}, the limit for a file of this size", what, allowed_);
    }

private:
    std::uint64_t allowed_;
    std::uint64_t spent_ = 0;
};

}  // namespace urtext
