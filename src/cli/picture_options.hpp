#pragma once

#include "cli/number_list.hpp"
#include "urtext/image/image.hpp"

namespace urtext::cli {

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
