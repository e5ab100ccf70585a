// How a level is loaded. These are plain values, which Generation::begin() checks and copies.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace urtext::level {

/// A dedicated server loads nothing for drawing, and no sound.
enum class Role { singleplayer, multiplayer, dedicated };

constexpr std::uint64_t kibibyte = 1024;
constexpr std::uint64_t mebibyte = 1024 * kibibyte;

/// They bound what is read ahead, and not what owners make. What does not fit is read when it is asked for.
struct Budgets {
    std::uint64_t entries = 1 << 16;                   ///< Files: at least 1.
    std::uint64_t file_bytes = 128 * mebibyte;         ///< The largest file: 1 to 512 MiB.
    std::uint64_t staging_bytes = 384 * mebibyte;      ///< All files together: 8 to 2048 MiB.
    std::uint64_t result_bytes = 384 * mebibyte;       ///< Those not yet requested: 8 to 2048 MiB.
    std::uint64_t read_chunk_bytes = 256 * kibibyte;   ///< Between checks for cancel(): 16 to 4096 KiB.
    std::uint64_t check_chunk_bytes = 256 * kibibyte;  ///< The same while checking what was read.
};

namespace detail {
struct TestHooks {
    /// A file that changed more recently is hashed, since a second change may have the same timestamp.
    std::chrono::milliseconds settle_time{2000};
};
}  // namespace detail

struct CacheOptions {
    bool enabled = true;                         ///< If not, nothing is read or written, whatever follows.
    std::filesystem::path folder = {};           ///< By default urtext/levels in the user's cache folder.
    std::uint64_t most_bytes = 4096 * mebibyte;  ///< Beyond it, the least recently used files go.
    bool read = true;
    bool write = true;  ///< If not, the folder is left exactly as it is.
    bool preload = true;
    std::vector<std::string> unread_kinds = {};  ///< Such as "animation".
    std::vector<std::string> unwritten_kinds = {};
    detail::TestHooks test_hooks = {};  ///< Not part of the API.
};

struct Options {
    Role role = Role::singleplayer;
    std::string entity_filter = {};
    std::vector<std::int32_t> pure_checksums = {};  ///< That the search path was mounted with.
    /// Names and values. Those of id Tech 4 that docs/levels.md lists act as in the engine. Any other is the
    /// host's own, and is a part of every record's key.
    std::vector<std::pair<std::string, std::string>> settings = {};
    CacheOptions cache = {};
    Budgets budgets = {};
    unsigned jobs = 0;  ///< Threads, the caller's among them. 0: one for each processor.
    /// Is called by whoever waits for an asset. `requested` grows as the level is explored.
    std::function<void(std::size_t loaded, std::size_t requested)> progress = {};
};

}  // namespace urtext::level
