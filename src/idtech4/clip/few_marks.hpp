#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_set>

namespace urtext::idtech4::clip {

/// A set of numbers that costs nothing to start and little to add to, since most queries mark only a few.
class FewMarks {
public:
    FewMarks() {}  // NOLINT(modernize-use-equals-default): that could clear the array.

    bool has(std::int32_t number) const {
        if ((summary_ & bit_of(number)) == 0) return false;
        for (std::size_t i = count_; i-- > 0;) {
            if (first_[i] == number) return true;
        }
        return count_ == first_.size() && has_among_rest(number);
    }

    void add(std::int32_t number) {
        summary_ |= bit_of(number);
        if (count_ == first_.size()) [[unlikely]]
            return add_to_rest(number);
        first_[count_++] = number;
    }

    /// Adds it, and tells whether it is new.
    bool is_first(std::int32_t number) {
        if (has(number)) return false;
        add(number);
        return true;
    }

private:
    static std::uint64_t bit_of(std::int32_t number) { return std::uint64_t{1} << (number & 63); }

    [[gnu::noinline]] bool has_among_rest(std::int32_t number) const {
        return rest_ && rest_->contains(number);
    }

    [[gnu::noinline]] void add_to_rest(std::int32_t number) {
        if (!rest_) rest_ = std::make_unique<std::unordered_set<std::int32_t>>();
        rest_->insert(number);
    }

    std::array<std::int32_t, 128> first_;
    std::size_t count_ = 0;
    std::uint64_t summary_ = 0;
    std::unique_ptr<std::unordered_set<std::int32_t>> rest_;
};

}  // namespace urtext::idtech4::clip
