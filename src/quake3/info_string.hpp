// The engine's lists of settings: \key\value\key\value...
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace urtext::quake3 {

constexpr std::size_t longest_info_string = 1023;

/// Whether the engine accepts `text` as a key or a value.
inline bool fits_info_string(std::string_view text) {
    return text.find_first_of("\\\";") == std::string_view::npos;
}

/// Goes through the pairs. One leading backslash is optional, a NUL ends the text, and a last key without a
/// backslash after it is no pair.
class InfoPairs {
public:
    explicit InfoPairs(std::string_view info);

    bool next();

    std::string_view key;
    std::string_view value;

private:
    std::string_view rest_;
};

/// The first value whose key matches without case.
std::optional<std::string_view> info_value(std::string_view info, std::string_view key);

/// `info` with the key's value changed, or added at the end. An empty value removes the key.
std::string with_info_value(std::string_view info, std::string_view key, std::string_view value);

}  // namespace urtext::quake3
