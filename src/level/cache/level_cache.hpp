#pragma once

#include <unordered_map>

#include "level/cache/source_file.hpp"
#include "level/shared_counters.hpp"

namespace urtext::level {

/// What a parser asked its owner, and was told. Its record is used only while the answer stays the same.
struct ParserInput {
    std::string question;
    std::string answer;
};

/// One file that a generation was asked for by one owner, and what became of it.
struct Request {
    const detail::AnyOwner& owner;
    std::string name;
    Hash128 id{};
    std::uint64_t count = 1;

    std::shared_ptr<SourceFile> source = {};  ///< Null if the game lacks the file.
    detail::AnyAsset asset = {};              ///< Null if it failed, or was only opened.
    std::vector<ParserInput> inputs = {};
    std::optional<Blob> record = {};  ///< That the asset was restored from.
    bool wants_record = false;
};

/// Finished requests, in the order in which they were first made.
using Requests = std::vector<const Request*>;

/// The files of one level. No path of the game is part of their names, so a game may be moved.
struct CacheKeys {
    /// Named by level, role, entity filter, settings, and the names of the game folders. Each record has the
    /// hash of its own source, so a pack outlives a change of archives.
    std::filesystem::path pack;
    /// Named by all that, the search path in order, and the pure list.
    std::filesystem::path manifest;
    std::string description;  ///< For people.
};

CacheKeys cache_keys(const SearchPath& files, std::string_view level, const Options& options);
Hash128 asset_id(const AssetKind& kind, std::string_view name);

/// The cache as one generation sees it: the pack and manifest that it found, and those that it leaves.
class LevelCache {
public:
    LevelCache(CacheKeys keys, const CacheOptions& options, SharedCounters& counters);

    /// The manifest's entries that no record will serve.
    std::vector<const ManifestEntry*> entries_to_prefetch() const;
    /// Null unless the manifest has the hash of that file.
    const ManifestEntry* hashed_entry(std::string_view name) const;
    /// Sets the asset from its record, if there is one that is valid and current. For any thread.
    bool restore(Request& request);

    // These throw a Failure.

    /// Does nothing if the pack would stay as it is.
    void save_records(const Requests& requests);
    void save_manifest(const Requests& requests);
    /// Marks this level's files as used, and makes room for them if they have grown.
    void trim() const;

private:
    std::optional<PackEntry> entry_for(const Request& request) const;
    void keep_unused_records(const Requests& requests, std::vector<PackEntry>& entries) const;

    CacheKeys keys_;
    const CacheOptions& options_;
    SharedCounters& counters_;
    Pack pack_;
    Manifest manifest_;
    std::unordered_map<std::string_view, const ManifestEntry*> hashed_entries_;
    std::atomic<bool> pack_has_bad_part_ = false;
    std::size_t records_wanted_ = 0;
    bool has_grown_ = false;
};

}  // namespace urtext::level
