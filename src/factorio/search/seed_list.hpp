#pragma once

#include "core/failure.hpp"
#include "urtext/factorio/search.hpp"

namespace urtext::factorio {

/// The seeds of a search, by their index.
class SeedList {
public:
    /// Fails if there is none.
    explicit SeedList(const Search& search)
        : first_(search.first_seed), last_(search.last_seed), stride_(search.stride) {
        if (first_ > last_ || stride_ == 0)
            fail(ErrorCode::invalid_argument, {}, "there are no seeds from {} to {} in steps of {}", first_,
                 last_, stride_);
    }

    std::uint64_t size() const { return std::uint64_t{last_ - first_} / stride_ + 1; }
    std::uint32_t operator[](std::uint64_t index) const {
        return static_cast<std::uint32_t>(first_ + index * stride_);
    }

    std::optional<std::uint64_t> index_of(std::uint32_t seed) const {
        if (seed < first_ || seed > last_ || (seed - first_) % stride_ != 0) return std::nullopt;
        return (seed - first_) / stride_;
    }

private:
    std::uint32_t first_, last_, stride_;
};

}  // namespace urtext::factorio
