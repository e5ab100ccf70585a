// The values of options: choices, numbers, colours and sizes. A wrong one is a UsageError.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/verb.hpp"
#include "core/ascii.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/image/image.hpp"

namespace urtext::cli {

/// The index of an option's word.
std::size_t choice_among(std::string_view option, std::string_view word, const auto& choices) {
    const auto found = std::ranges::find(choices, word);
    if (found != choices.end()) return found - choices.begin();
    throw UsageError(
        fmt::format("{}: found \"{}\", expected one of: {}", option, word, fmt::join(choices, ", ")));
}

/// The values of a repeated option, each cut at its first "=". `form` is for messages.
inline std::vector<std::pair<std::string, std::string>> split_pairs(std::string_view option,
                                                                    std::string_view form,
                                                                    const std::vector<std::string>& values) {
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const std::string& value : values) {
        const std::size_t sign = value.find('=');
        if (sign == std::string::npos)
            throw UsageError(fmt::format("{}: found \"{}\", expected {}", option, value, form));
        pairs.emplace_back(value.substr(0, sign), value.substr(sign + 1));
    }
    return pairs;
}

/// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& path) {
    return lower_case(platform::to_utf8(path.extension()));
}

/// An option's numbers, between commas or spaces. `parse` is parse_float or parse_word. A `count` of 0 allows
/// any.
template <class Number>
std::vector<Number> parse_list(std::string_view option, std::string_view text,
                               std::optional<Number> (*parse)(std::string_view), std::size_t count = 0) {
    std::vector<Number> numbers;
    for (const std::string_view word : split_list(text)) {
        const std::optional<Number> number = parse(word);
        if (!number)
            throw UsageError(
                fmt::format("{}: found \"{}\", expected {}", option, word,
                            std::is_integral_v<Number> ? "a 32-bit integer" : "a finite number"));
        numbers.push_back(*number);
    }
    if (count != 0 && numbers.size() != count)
        throw UsageError(fmt::format("{}: found {} numbers, expected {}", option, numbers.size(), count));
    return numbers;
}

inline Rgba parse_color(std::string_view option, const std::string& text) {
    const std::vector<std::int32_t> parts = parse_list(option, text, parse_word, 3);
    if (std::ranges::min(parts) < 0 || std::ranges::max(parts) > 255)
        throw UsageError(fmt::format("{}: found \"{}\", expected R,G,B from 0 to 255", option, text));
    return {static_cast<std::uint8_t>(parts[0]), static_cast<std::uint8_t>(parts[1]),
            static_cast<std::uint8_t>(parts[2]), 255};
}

inline std::array<std::int32_t, 2> parse_size(std::string text) {
    std::ranges::replace(text, 'x', ',');
    const std::vector<std::int32_t> sides = parse_list("--size", text, parse_word, 2);
    if (std::ranges::min(sides) < 1 || std::ranges::max(sides) > 16384)
        throw UsageError("--size: expected WxH, each from 1 to 16384");
    return {sides[0], sides[1]};
}

}  // namespace urtext::cli
