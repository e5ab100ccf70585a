// The cache's folder. Only files with the cache's own kind of name are ever listed or removed. Any number of
// threads and processes may use it at once. A damaged file is listed, and is no error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "urtext/core/error.hpp"

namespace urtext::level {

/// $XDG_CACHE_HOME/urtext/levels or ~/.cache/urtext/levels. Empty if neither is known.
std::filesystem::path default_cache_folder();

struct CacheFile {
    std::filesystem::path path;
    std::string kind;  ///< "pack" or "manifest".
    std::uint64_t bytes = 0;
    std::int64_t used_ns = 0;  ///< Since 1970. It is the modification time, which each load sets.
    std::string level = {};    ///< With its role. Empty if the file is damaged, or of another release.
    std::uint64_t entries = 0;
};

/// The most recently used first. A folder that does not exist is empty.
[[nodiscard]] Result<std::vector<CacheFile>> list_cache(const std::filesystem::path& folder);

/// Gives what it removed. Loads that are under way are not harmed.
[[nodiscard]] Result<std::vector<CacheFile>> clear_cache(const std::filesystem::path& folder);

/// Removes the least recently used files until the rest fits. Throws a Failure.
void evict(const std::filesystem::path& folder, std::uint64_t most_bytes);

}  // namespace urtext::level
