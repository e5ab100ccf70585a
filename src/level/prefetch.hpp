#pragma once

#include <deque>

#include "core/array_builder.hpp"
#include "level/cache/level_cache.hpp"
#include "level/scheduler.hpp"

namespace urtext::level {

/// Whether a WAVE, Ogg, PNG or JPEG file is made of whole frames that end exactly at its end. Any other
/// content passes. `goes_on` is called after every `chunk_bytes`; if it returns false, so does this.
bool is_well_framed(Bytes content, std::size_t chunk_bytes, const std::function<bool()>& goes_on);

/// Reads ahead what a manifest lists, within the budgets.
class Prefetcher {
public:
    Prefetcher(Scheduler& scheduler, SharedCounters& counters, const Options& options)
        : scheduler_(scheduler), counters_(counters), options_(options) {}

    /// Once, before anything else. Without workers, it reads them all at once.
    void start(const SearchPath& files, const std::vector<const ManifestEntry*>& entries);

    /// The bytes, if they were read for that asset from the very same file. It waits for a read that is under
    /// way, and gives them only once, so that they can be freed. For any thread.
    std::optional<Blob> acquire(const Hash128& id, const SourceFile& source);

    /// Ends what is under way between two chunks, and frees all.
    void stop();

private:
    struct Item final : Scheduler::Work {
        Item(Prefetcher& whole, const Hash128& asset, const SourceFile& source)
            : prefetcher(whole), id(asset), file(source.file()), stamp(source.stamp()) {}
        void run() noexcept override { prefetcher.prefetch(*this); }

        Prefetcher& prefetcher;
        Hash128 id;
        FoundFile file;
        Stamp stamp;
        std::optional<Blob> content;  ///< Under the mutex.
    };

    bool goes_on() const { return !counters_.is_cancelled && !is_stopping_; }
    void admit(const SearchPath& files, const ManifestEntry& entry);
    void prefetch(Item& item) noexcept;
    void touch_pages(Bytes content) const;
    void keep(Item& item, Blob content);

    Scheduler& scheduler_;
    SharedCounters& counters_;
    const Options& options_;
    std::deque<Item> items_;
    TextMap<Item*> items_by_name_;
    std::uint64_t admitted_bytes_ = 0;
    std::atomic<bool> is_stopping_ = false;
    std::uint64_t staging_bytes_ = 0;  ///< Under the counters' lock.
    std::mutex mutex_;
    std::uint64_t result_bytes_ = 0;
};

}  // namespace urtext::level
