#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace urtext {

/// Bytes in the well-formed UTF-8 character that `text` starts with, or 0. `text` must not be empty.
constexpr std::size_t utf8_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const unsigned lead = byte(0);
    if (lead < 0x80) return 1;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    const std::size_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
    if (text.size() < length) return 0;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0) != 0x80) return 0;
    }
    const bool overlong = (lead == 0xe0 && byte(1) < 0xa0) || (lead == 0xf0 && byte(1) < 0x90);
    const bool no_character = (lead == 0xed && byte(1) > 0x9f) || (lead == 0xf4 && byte(1) > 0x8f);
    return overlong || no_character ? 0 : length;
}

/// Bytes that are not UTF-8 are read as Latin-1.
inline std::string to_utf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        if (length > 0) {
            text += bytes.substr(0, length);
        } else {
            const auto latin1 = static_cast<unsigned char>(bytes[0]);
            text += static_cast<char>(0xc0 | latin1 >> 6);
            text += static_cast<char>(0x80 | (latin1 & 0x3f));
        }
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

}  // namespace urtext
