#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "level/cache/pack_set.hpp"
#include "level/cache/source_file.hpp"
#include "level/shared_counters.hpp"
#include "urtext/level/explanation.hpp"

namespace urtext::level {

/// One file that a generation was asked for by one owner, and what became of it.
struct Request {
    const detail::AnyOwner& owner;
    std::string name;
    Hash128 id{};
    std::uint64_t count = 1;

    std::shared_ptr<SourceFile> source = {};  ///< Null if the game lacks the file.
    detail::AnyAsset asset = {};              ///< Null if it failed, or was only opened.
    /// What `asset` is a part of, until that has been written.
    mutable detail::AnyAsset whole = {};
    std::vector<ParserInput> inputs = {};
    const StoredRecord* record = nullptr;     ///< That the asset was restored from.
    VerifiedPayload payload = {};             ///< Of that record.
    RecordStatus fault = RecordStatus::good;  ///< Of a record that should have served it.
    bool wants_record = false;
    std::vector<std::shared_ptr<SourceFile>> other_sources = {};

    /// Of all its sources together, each by `hash_of`.
    std::optional<Hash128> source_hash(
        std::optional<Hash128> (SourceFile::*hash_of)() = &SourceFile::hash) const;
};

/// Finished requests, in the order in which they were first made.
using Requests = std::vector<const Request*>;

struct CacheKeys {
    /// Named by level, role, entity filter, settings, the search path in order, and the pure list.
    std::filesystem::path manifest;
    LoadDescription load;
    std::string host_settings;

    /// Without its answers.
    RecordKey record_key(const Request& request, const Hash128& source) const;
};

CacheKeys cache_keys(const SearchPath& files, std::string_view level, const Options& options);
Hash128 asset_id(const AssetKind& kind, std::string_view name);

/// The cache as one generation sees it. It opens the packs that its manifest names, and the others only when
/// those lack a record. What it had to parse goes into one new pack.
class LevelCache {
public:
    LevelCache(CacheKeys keys, const CacheOptions& options, SharedCounters& counters);

    /// The manifest's entries that no record will serve.
    std::vector<const ManifestEntry*> entries_to_prefetch() const;
    /// Null unless the manifest has the hash of that file.
    const ManifestEntry* hashed_entry(std::string_view name) const;
    /// Sets the asset from its record, if there is one that is valid and current. For any thread.
    bool restore(Request& request);

    // explain.cpp
    Explanation explain(const Requests& requests);

    // saving.cpp. These throw a Failure.

    /// Writes what an earlier call has not, and mends the packs that were found damaged.
    void save_records(const Requests& requests);
    /// It names the pack that each record was meant for, even if writing that failed.
    void save_manifest(const Requests& requests);
    /// Marks this level's files as used, and makes room for them if the cache has grown.
    void trim(const Requests& requests) const;

private:
    /// With the requests that it serves.
    struct Unsaved {
        PackEntry entry;
        Requests requests;
    };
    using UnsavedRecords = std::map<RecordKey, Unsaved>;

    bool may_read(const std::string& kind) const;
    /// The folder's packs, but for those of `known`.
    PackSet open_packs_beyond(std::initializer_list<const PackSet*> known);
    void note_damaged_packs(const PackSet& packs);
    const PackSet& other_packs();
    bool restore_from(const PackSet& packs, Request& request);

    Miss miss_of(const Request& request, const ManifestEntry* earlier);
    std::string manifest_note() const;

    UnsavedRecords new_records(const Requests& requests);
    std::optional<Hash128> pack_of(const Request& request) const;
    void mend(const OpenPack& pack, UnsavedRecords replacements,
              const std::set<const PackDirectory::Slot*>& bad);
    void fit_into_cache(UnsavedRecords& records, const Requests& requests);
    void write(const Hash128& pack, const LoadDescription& load, UnsavedRecords records);

    CacheKeys keys_;
    const CacheOptions& options_;
    SharedCounters& counters_;
    Manifest manifest_;
    RecordStatus manifest_status_ = RecordStatus::absent;
    std::unordered_map<std::string_view, const ManifestEntry*> hashed_entries_;
    std::set<Hash128> uncacheable_;  // Last time. They are not worth opening every pack for.
    PackSet hinted_;

    std::mutex mutex_;
    std::optional<PackSet> others_;
    std::vector<StoredRecord> bad_records_;
    std::vector<Hash128> damaged_packs_;

    // For the thread that saves.
    std::unordered_map<const Request*, std::optional<Hash128>> saved_in_;
    std::uint64_t written_bytes_ = 0;
    int unplanned_saves_ = 0;  ///< Calls of save_records() that failed before each record had its pack.
    bool has_grown_ = false;
};

}  // namespace urtext::level
