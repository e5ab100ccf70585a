// The cache's folder. Only files with the cache's own kind of name are ever listed or removed. Any number of
// threads and processes may use it at once. A damaged file is listed, and is no error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/fast_hash.hpp"
#include "urtext/core/error.hpp"

namespace urtext::level {

/// $XDG_CACHE_HOME/urtext/levels or ~/.cache/urtext/levels. Empty if neither is known.
std::filesystem::path default_cache_folder();

/// What a manifest is keyed on, in words. It has no path, so a game may be moved.
struct LoadDescription {
    std::string level, role, entity_filter, settings, pure_list;
    std::vector<std::string> search_path;  ///< The names of the folders and archives, in order.

    friend bool operator==(const LoadDescription&, const LoadDescription&) = default;
};

struct CacheFile {
    std::filesystem::path path;
    std::string kind;  ///< "pack" or "manifest".
    std::uint64_t bytes = 0;
    std::int64_t used_ns = 0;  ///< Since 1970. It is the modification time, which each load sets.
    /// The load that wrote it. Empty if the file is damaged, or of another build.
    std::optional<LoadDescription> load = {};
    std::uint64_t entries = 0;
};

struct CachedRecord {
    std::string kind, name;
    std::string settings;  ///< Its owner's and the host's, and what its parser asked.
    Hash128 source{};
    std::uint64_t bytes = 0;
};

std::filesystem::path cache_path(const std::filesystem::path& folder, const Hash128& key,
                                 std::string_view kind);
/// Of the files of one kind, sorted. A folder that cannot be listed has none.
std::vector<Hash128> keys_in(const std::filesystem::path& folder, std::string_view kind);

/// Empty unless it is an intact pack.
std::vector<CachedRecord> list_records(const std::filesystem::path& path);

/// The most recently used first. A folder that does not exist is empty.
[[nodiscard]] Result<std::vector<CacheFile>> list_cache(const std::filesystem::path& folder);

/// Gives what it removed. Loads that are under way are not harmed.
[[nodiscard]] Result<std::vector<CacheFile>> clear_cache(const std::filesystem::path& folder);

/// Removes the least recently used files until the rest fits, in bytes and in the number of packs. Throws a
/// Failure.
void evict(const std::filesystem::path& folder, std::uint64_t most_bytes);

}  // namespace urtext::level
