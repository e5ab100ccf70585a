#pragma once

#include <string>

#include "core/fast_hash.hpp"
#include "urtext/level/options.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

/// Both are SHA-256 in hex, and name their files. No path is part of them, so a game may be moved.
struct CacheKeys {
    /// Level, role, entity filter, settings, and the names of the game folders. Each record vouches for its
    /// own source, so a pack outlives a change of archives.
    std::string pack;
    /// All that, the search path in order, and the pure list.
    std::string manifest;
    std::string description;  ///< For people.
};

CacheKeys cache_keys(const SearchPath& files, std::string_view level, const Options& options);

Hash128 record_key(const AssetKind& kind, std::string_view name);

}  // namespace urtext::level
