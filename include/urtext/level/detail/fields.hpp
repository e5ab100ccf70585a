// Not part of the API. It takes a struct apart without being told its members, so that a record cannot leave
// one out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <type_traits>

namespace urtext::level::detail {

struct AnyField {
    // Never called. It has a body because a constexpr constructor, such as optional's, counts as a use.
    template <class T>
    [[noreturn]] operator T() const {
        std::abort();
    }
};

template <class T, class... Fields>
consteval std::size_t field_count() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
        return field_count<T, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

/// A tuple of references to the members of an aggregate that has no base class and no C array.
template <class T>
constexpr auto fields_of(T& value) {  // NOLINT(readability-function-cognitive-complexity)
    constexpr std::size_t count = field_count<std::remove_const_t<T>>();
    static_assert(count >= 1 && count <= 24, "split this struct");
#define URTEXT_TIE(N, ...)            \
    if constexpr (count == (N)) {     \
        auto& [__VA_ARGS__] = value;  \
        return std::tie(__VA_ARGS__); \
    }
    URTEXT_TIE(1, a)
    URTEXT_TIE(2, a, b)
    URTEXT_TIE(3, a, b, c)
    URTEXT_TIE(4, a, b, c, d)
    URTEXT_TIE(5, a, b, c, d, e)
    URTEXT_TIE(6, a, b, c, d, e, f)
    URTEXT_TIE(7, a, b, c, d, e, f, g)
    URTEXT_TIE(8, a, b, c, d, e, f, g, h)
    URTEXT_TIE(9, a, b, c, d, e, f, g, h, i)
    URTEXT_TIE(10, a, b, c, d, e, f, g, h, i, j)
    URTEXT_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
    URTEXT_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
    URTEXT_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    URTEXT_TIE(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    URTEXT_TIE(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    URTEXT_TIE(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    URTEXT_TIE(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    URTEXT_TIE(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    URTEXT_TIE(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    URTEXT_TIE(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    URTEXT_TIE(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    URTEXT_TIE(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    URTEXT_TIE(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    URTEXT_TIE(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef URTEXT_TIE
}

/// Whether a T may be stored as it lies in memory: it has no padding, pointer or bool.
template <class T>
struct IsPlain
    : std::bool_constant<(std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool>> {};

template <class T>
concept Plain = IsPlain<T>::value;

template <class T, std::size_t Size>
struct IsPlain<std::array<T, Size>> : IsPlain<T> {};

template <class T>
constexpr bool is_std_array = false;
template <class T, std::size_t Size>
constexpr bool is_std_array<std::array<T, Size>> = true;

template <class T, class... Fields>
auto fills(std::tuple<Fields&...>)
    -> std::bool_constant<(Plain<Fields> && ...) && (sizeof(Fields) + ...) == sizeof(T)>;

template <class T>
    requires(std::is_aggregate_v<T> && !is_std_array<T>)
struct IsPlain<T> : decltype(fills<T>(fields_of(std::declval<T&>()))){};

}  // namespace urtext::level::detail
