// The rules for a .pos file's content, which the module's functions and the tools share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "urtext/quake3/urt/persistence.hpp"

namespace urtext::quake3::urt {

constexpr std::int64_t longest_position_file = 1022;

constexpr bool is_readable_length(std::int64_t length) {
    return length > 0 && length <= longest_position_file;
}

/// Throws a Failure if the outcome is not known.
Scan scan_position(std::string_view text);

/// Only a result of exactly 6 gives one.
std::optional<Position> position_from(const Scan& scan);

/// With commas between them. Throws a Failure for a value that the module cannot print.
std::string numbers_text(std::span<const float> values);

}  // namespace urtext::quake3::urt
