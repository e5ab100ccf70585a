// The rules for a .pos file's content, which the module's functions and the tools share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/failure.hpp"
#include "urtext/quake3/urt/persistence.hpp"

namespace urtext::quake3::urt {

constexpr std::int64_t longest_position_file = 1022;

constexpr bool is_readable_length(std::int64_t length) {
    return length > 0 && length <= longest_position_file;
}

/// Throws a Failure if the outcome is not known.
inline Scan scan_position(std::string_view text) {
    return unwrap(scan(text, "%f,%f,%f,%f,%f,%f"));
}

/// Empty unless the scan's result is exactly 6.
inline std::optional<Position> position_from(const Scan& scan) {
    Position position{};
    if (scan.result != std::ssize(position)) return std::nullopt;
    for (std::size_t i = 0; i < position.size(); ++i) position[i] = std::get<float>(scan.stored[i]);
    return position;
}

/// The values with commas between them. Throws a Failure for a value that the module cannot print.
inline std::string numbers_text(std::span<const float> values) {
    std::string text;
    for (const float value : values)
        text.append(text.empty() ? "" : ",").append(unwrap(float_to_text(value)));
    return text;
}

}  // namespace urtext::quake3::urt
