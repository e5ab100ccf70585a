#pragma once

#include <deque>

#include "core/array_builder.hpp"
#include "level/ledger.hpp"
#include "level/manifest.hpp"
#include "level/scheduler.hpp"
#include "urtext/level/options.hpp"

namespace urtext::level {

/// Reads ahead what a manifest lists, within the budgets.
class Replay {
public:
    Replay(Scheduler& scheduler, Ledger& ledger, const Options& options)
        : scheduler_(scheduler), ledger_(ledger), options_(options) {}

    /// Once, before anything else. Without workers, it reads them all at once.
    void start(const SearchPath& files, const std::vector<const ManifestEntry*>& entries);

    /// The bytes, if they were read for that key from just the file that is granted now. It waits for a read
    /// that is under way, and gives them only once, so that they can be freed. For any thread.
    std::optional<Blob> acquire(const Hash128& key, const Grant& grant);

    /// Ends what is under way between two chunks, and frees all.
    void stop();

private:
    struct Item final : Scheduler::Work {
        Item(Replay& whole, const Hash128& entry_key, const Grant& grant)
            : replay(whole), key(entry_key), file(grant.file()), stamp(grant.stamp()) {}
        void run() noexcept override { replay.preload(*this); }

        Replay& replay;
        Hash128 key;
        FoundFile file;
        Stamp stamp;
        std::optional<Blob> sealed;  ///< Under the mutex.
    };

    bool goes_on() const { return !ledger_.is_cancelled && !is_stopping_; }
    void admit(const SearchPath& files, const ManifestEntry& entry);
    void preload(Item& item) noexcept;
    Blob read_loose(const FoundFile& file, std::uint32_t& checksum) const;
    bool is_valid(const Item& item, Bytes content, std::uint32_t checksum) const;
    void seal(Item& item, Blob content);

    Scheduler& scheduler_;
    Ledger& ledger_;
    const Options& options_;
    std::deque<Item> items_;
    TextMap<Item*> items_by_name_;
    std::uint64_t admitted_bytes_ = 0;
    std::atomic<bool> is_stopping_ = false;
    std::uint64_t staging_bytes_ = 0;  ///< Under the ledger's lock.
    std::mutex mutex_;
    std::uint64_t result_bytes_ = 0;
};

}  // namespace urtext::level
