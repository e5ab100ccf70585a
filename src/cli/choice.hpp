#pragma once

#include <algorithm>

#include <fmt/format.h>

#include "cli/verb.hpp"

namespace urtext::cli {

/// The index of an option's word.
std::size_t choice_among(std::string_view option, std::string_view word, const auto& choices) {
    const auto found = std::ranges::find(choices, word);
    if (found != choices.end()) return found - choices.begin();
    throw UsageError(
        fmt::format("{}: found \"{}\", expected one of: {}", option, word, fmt::join(choices, ", ")));
}

}  // namespace urtext::cli
