#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "cli/verb.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {

/// An option's numbers, between commas or spaces. `parse` is parse_float or parse_word. A `count` of 0 allows
/// any.
template <class Number>
std::vector<Number> parse_list(std::string_view option, std::string text,
                               std::optional<Number> (*parse)(std::string_view), std::size_t count = 0) {
    std::ranges::replace(text, ',', ' ');
    std::vector<Number> numbers;
    for (const std::string_view word : split_words(text)) {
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

}  // namespace urtext::cli
