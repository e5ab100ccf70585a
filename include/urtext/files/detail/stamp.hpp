#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace urtext::detail {

/// What tells a file on disk from its other states without reading it.
struct Stamp {
    std::uint64_t size = 0;
    std::uint64_t inode = 0;
    std::int64_t modified_ns = 0;
    std::int64_t changed_ns = 0;  ///< No program can set this one back.

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

struct SeenStamp {
    Stamp stamp;
    /// How long the file had been unchanged. A change within one tick of the file system's clock does not
    /// show.
    std::chrono::nanoseconds age{};
};

/// Empty unless it is a regular file.
std::optional<SeenStamp> stamp_of(const char* path);

}  // namespace urtext::detail
