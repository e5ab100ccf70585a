// Numbers read many digits at a time, with no branch on their length.
//
// The engine sums a decimal digit by digit in f64 and rounds that to f32. With at most 16 decimals its sum is
// within 50 ulps of the true value, and those here within 5. So both round to the same f32 unless they lie
// close to the midpoint of two. Such a number, and any of an unusual form, is left to the plain lexer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/reader.hpp"
#include "core/unreachable.hpp"
#include "idtech4/text/number_vectors.hpp"

namespace urtext::idtech4 {

/// These functions read up to this many bytes from where they start.
constexpr std::size_t quick_reach = 32;

/// The engine compares signed bytes, so all that is not ASCII is white space.
constexpr bool is_space(char c) {
    return static_cast<signed char>(c) <= ' ';
}

constexpr std::uint64_t in_every_byte(std::uint8_t value) {
    return value * std::uint64_t{0x0101010101010101};
}

/// How many of the next eight bytes are white space before one is not.
inline int leading_spaces(const char* text) {
    const auto word = load_unaligned<std::uint64_t>(text);
    const std::uint64_t above_space = (word & in_every_byte(0x7f)) + in_every_byte(0x7f - ' ');
    return std::countr_zero(above_space & ~word & in_every_byte(0x80)) / 8;
}

/// The run of up to eight digits at the start of a text.
class Digits {
public:
    explicit Digits(const char* text)
        : values_(load_unaligned<std::uint64_t>(text) ^ in_every_byte('0')),
          // A carry can only spoil bytes that follow the first stop.
          stops_(((values_ + in_every_byte(0x80 - 10)) | values_) & in_every_byte(0x80)) {}

    int count() const { return std::countr_zero(stops_) / 8; }
    bool fills_word() const { return stops_ == 0; }
    /// One to seven digits, and not the leading zero that would make them octal.
    bool is_short_decimal() const {
        return count() > 0 && !fills_word() && ((values_ & 0xff) | (stops_ & 0x8000)) != 0;
    }

    /// There must be a digit.
    std::int64_t whole() const { return number(values_ << (64 - 8 * count())); }
    /// As the first eight places after a dot.
    std::int64_t fraction() const { return number(values_ & (((stops_ & -stops_) >> 7) - 1)); }

private:
    static std::int64_t number(std::uint64_t digits) {
        const std::uint64_t pairs = (digits * (10 * 0x100 + 1) >> 8) & 0x00ff00ff00ff00ff;
        const std::uint64_t fours = (pairs * (100 * 0x10000 + 1) >> 16) & 0x0000ffff0000ffff;
        return static_cast<std::int64_t>(fours * (10'000 * 0x100000000 + 1) >> 32);
    }

    std::uint64_t values_;
    std::uint64_t stops_;
};

/// The end of the number, or null if the plain lexer must read it.
[[gnu::always_inline]] inline const char* quick_integer(const char* text, std::int32_t& result) {
    std::int32_t sign = 1;
    if (*text == '-') [[unlikely]] {
        sign = -1;
        ++text;
    }
    const Digits digits(text);
    text += digits.count();
    if (!digits.is_short_decimal() || !is_space(*text)) [[unlikely]]
        return nullptr;
    result = sign * static_cast<std::int32_t>(digits.whole());
    return text;
}

/// False if the engine's sum might round the other way.
[[gnu::always_inline]] inline bool round_safely(double value, std::uint32_t negative, float& result) {
    constexpr std::uint64_t midpoint = std::uint64_t{1} << 28;  // Of the 29 bits that an f32 lacks.
    constexpr std::uint64_t margin = 128;
    // Setting the sign bit would make this an integer store, which holds up later loads on some processors.
    static constexpr std::array<float, 2> signs{1.0f, -1.0f};
    result = static_cast<float>(value) * signs[negative];
    return (std::bit_cast<std::uint64_t>(value) - (midpoint - margin)) % (2 * midpoint) > 2 * margin;
}

/// Like quick_integer, on any processor.
inline const char* quick_float_by_words(const char* text, float& result) {
    const std::uint32_t negative = *text == '-' ? 1 : 0;
    text += negative;
    const Digits whole(text);
    if (!whole.is_short_decimal()) [[unlikely]]
        return nullptr;
    text += whole.count();
    text += *text == '.' ? 1 : 0;
    const Digits places(text);
    text += places.count();
    double value = static_cast<double>(whole.whole() * 100'000'000 + places.fraction()) * 1e-8;
    if (places.fills_word()) {
        const Digits further(text);
        text += further.count();
        value += static_cast<double>(further.fraction()) * 1e-16;
    }
    return round_safely(value, negative, result) && is_space(*text) ? text : nullptr;
}

#ifdef URTEXT_NUMBER_VECTORS
/// Unlike std::countr_zero alone, this costs no test for zero.
[[gnu::always_inline]] inline std::uint32_t lowest_set_bit(std::uint32_t bits) {
    if (bits == 0) unreachable();
    return std::countr_zero(bits);
}

/// The same with vectors. Most of the gain is that the number's end is found apart from its form and value,
/// so that the processor can go on to the next number.
[[gnu::always_inline]] inline const char* quick_float(const char* text, float& result) {
    const std::uint32_t spaces = ~where_not_spaces(text);
    if ((spaces & 0xffff) == 0) [[unlikely]]
        return quick_float_by_words(text, result);
    const std::uint32_t negative = *text == '-' ? 1 : 0;
    const std::uint32_t stops = where_not_digits(text) ^ negative;
    const std::uint32_t end = lowest_set_bit(spaces);
    const std::uint32_t whole_end = lowest_set_bit(stops);
    const std::uint32_t dot = text[whole_end] == '.' ? 1 : 0;
    const std::uint32_t whole_count = whole_end - negative;
    const std::uint32_t place_count = end - whole_end - dot;
    const std::uint32_t most_whole_digits = text[negative] == '0' ? 1 : 8;  // More would be octal.
    if (whole_count - 1 >= most_whole_digits || lowest_set_bit(stops & (stops - dot)) != end) [[unlikely]]
        return nullptr;

    static constexpr std::array<std::uint64_t, 4> digit_window{in_every_byte(0x0f), in_every_byte(0x0f), 0,
                                                               0};
    const std::uint64_t whole = (load_unaligned<std::uint64_t>(text + negative) & digit_window[0])
                                << (64 - 8 * whole_count);
    const double value = decimal_value(whole, text + whole_end + 1,
                                       reinterpret_cast<const char*>(&digit_window) + 16 - place_count);
    return round_safely(value, negative, result) ? text + end : nullptr;
}
#else
inline constexpr auto quick_float = quick_float_by_words;
#endif

}  // namespace urtext::idtech4
