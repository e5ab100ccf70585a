// Helpers for Owner::check, which must refuse a forged record.
#pragma once

#include <algorithm>
#include <bit>
#include <ranges>

#include "urtext/level/detail/record.hpp"

namespace urtext::level {

constexpr bool is_index(std::int64_t index, std::size_t count) {
    return static_cast<std::uint64_t>(index) < count;
}

constexpr bool lies_within(Range range, std::size_t count) {
    return range.first >= 0 && range.count >= 0 &&
           static_cast<std::size_t>(range.first) + range.count <= count;
}

/// Like all_of, but with no early exit, so that a simple test becomes vector code.
bool every(const auto& items, const auto& holds) {
    unsigned faults = 0;
    for (const auto& item : items) faults |= holds(item) ? 0 : 1;
    return faults == 0;
}

template <class Indices>
bool are_indices(const Indices& indices, std::size_t count) {
    const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(count, INT32_MAX));
    return every(indices, [end](auto index) { return static_cast<std::uint32_t>(index) < end; });
}

inline bool is_valid(const Names& names) {
    return every(names.spans, [&](Range span) { return lies_within(span, names.text.size()); });
}

/// Whether all floats within `value` are finite, at any depth.
template <class T>
bool is_finite(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
        return (std::bit_cast<std::uint32_t>(value) & 0x7f800000) != 0x7f800000;
    } else if constexpr (std::ranges::range<T>) {
        return every(value, [](const auto& item) { return is_finite(item); });
    } else if constexpr (std::is_aggregate_v<T>) {
        return std::apply([](const auto&... fields) { return (unsigned{is_finite(fields)} & ...) != 0; },
                          detail::fields_of(value));
    } else {
        return true;
    }
}

}  // namespace urtext::level
