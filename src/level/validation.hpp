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
           static_cast<std::uint64_t>(range.first) + range.count <= count;
}

/// Like all_of, but with no early exit, so that a simple test becomes vector code.
bool every(const auto& items, const auto& holds) {
    unsigned faults = 0;
    for (const auto& item : items) faults |= holds(item) ? 0 : 1;
    return faults == 0;
}

/// Its top bit is set unless the number is from 0 to `greatest`. SSE2 cannot compare unsigned numbers.
constexpr std::uint32_t fault_signs(std::uint32_t number, std::uint32_t greatest) {
    return number | (greatest - number);
}

template <class Indices>
bool are_indices(const Indices& indices, std::size_t count) {
    const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(count, INT32_MAX));
    std::uint32_t signs = 0;
    for (const auto index : indices) signs |= fault_signs(static_cast<std::uint32_t>(index), end - 1);
    return signs >> 31 == 0;
}

/// g++ makes no vector code of a loop that it has inlined behind many conditions.
[[gnu::noinline]] inline bool are_many_indices(std::span<const std::uint32_t> indices, std::size_t count) {
    return are_indices(indices, count);
}

inline bool is_valid(const Names& names) {
    return every(names.spans, [&](Range span) { return lies_within(span, names.text.size()); });
}

/// Its top bit is set if a float within `value`, at any depth, is not finite: only such an exponent carries
/// into it.
template <class T>
std::uint32_t infinity_signs(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
        return (std::bit_cast<std::uint32_t>(value) & 0x7f800000) + 0x00800000;
    } else if constexpr (std::ranges::range<T>) {
        std::uint32_t signs = 0;
        for (const auto& item : value) signs |= infinity_signs(item);
        return signs;
    } else if constexpr (std::is_aggregate_v<T>) {
        return std::apply([](const auto&... fields) { return (infinity_signs(fields) | ...); },
                          detail::fields_of(value));
    } else {
        return 0;
    }
}

[[gnu::noinline]] bool is_finite(const auto& value) {
    return infinity_signs(value) >> 31 == 0;
}

}  // namespace urtext::level
