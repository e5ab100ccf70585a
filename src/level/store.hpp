#pragma once

#include "core/array_builder.hpp"
#include "level/keys.hpp"
#include "level/ledger.hpp"
#include "level/manifest.hpp"
#include "level/pack.hpp"
#include "level/use.hpp"

namespace urtext::level {

/// The cache as one generation sees it: the pack and manifest that it found, and those that it leaves.
class Store {
public:
    /// `options` must name a folder.
    Store(CacheKeys keys, const CacheOptions& options, Ledger& ledger);

    /// The manifest's entries that no record will serve.
    std::vector<const ManifestEntry*> entries_to_read() const;
    /// Tells a new grant what the manifest knows of its file.
    void recall(std::string_view name, Grant& grant) const;

    /// Sets the asset from its record, if there is one that is sound and current. For any thread.
    bool restore(Use& use);

    // These throw a Failure. `uses` are in the order of first use, and finished.

    /// Does nothing if the pack would stay as it is.
    void save_records(const std::vector<const Use*>& uses);
    void save_manifest(const std::vector<const Use*>& uses);
    void trim() const;

private:
    void open_manifest();
    static Verdict examine(Use& use, const Blob& envelope);
    std::optional<PackEntry> entry_for(const Use& use) const;
    void keep_unused_records(const std::vector<const Use*>& uses, std::vector<PackEntry>& entries) const;

    CacheKeys keys_;
    const CacheOptions& options_;
    Ledger& ledger_;
    std::filesystem::path pack_path_;
    std::filesystem::path manifest_path_;
    Pack pack_;
    Manifest manifest_;
    std::unordered_map<std::string_view, const ManifestEntry*> known_contents_;
    std::atomic<bool> pack_has_bad_part_ = false;
    std::size_t records_wanted_ = 0;
    bool has_grown_ = false;
};

}  // namespace urtext::level
