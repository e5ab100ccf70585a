// What a load did, as a plain value. Times are in milliseconds.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace urtext::level {

/// What happened in one generation. Later releases may add members.
struct Counters {
    struct Kind {
        std::uint64_t assets = 0;
        std::uint64_t hits = 0;
        double work_ms = 0;  ///< Summed over the threads.
    };

    // Records.
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;  ///< Assets that could have had a record, but were parsed.
    std::uint64_t writes = 0;
    std::uint64_t corrupt = 0;  ///< Records, packs and manifests.

    // The manifest.
    std::uint64_t learned = 0;  ///< Its entries.
    bool manifest_matched = false;
    bool manifest_removed = false;
    bool manifest_written = false;

    // Reading ahead: the manifest's files that have no record.
    std::uint64_t allowed = 0;  ///< The budget of entries.
    std::uint64_t admitted = 0;
    std::uint64_t over_budget = 0;  ///< Not admitted.
    std::uint64_t rejected = 0;     ///< Gone or changed, at admission or when requested.
    std::uint64_t taken_over = 0;   ///< Requested before they were read ahead.
    std::uint64_t replayed = 0;     ///< Read.
    std::uint64_t failed = 0;
    std::uint64_t cancelled = 0;
    std::uint64_t decodes_started = 0;  ///< A decode checks a file's framing.
    std::uint64_t decoded = 0;
    std::uint64_t decodes_failed = 0;
    std::uint64_t decodes_cancelled = 0;
    std::uint64_t decodes_over_budget = 0;
    std::uint64_t bytes_decoded = 0;
    std::uint64_t acquired = 0;  ///< Handed to a request.
    std::uint64_t peak_staging_bytes = 0;
    std::uint64_t peak_result_bytes = 0;
    bool synchronous = false;  ///< There were no workers.

    // Of all sources, read ahead or not.
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_inflated = 0;

    // Wall time. The first three add up to `ready_ms`; the last two come after it and overlap.
    double admit_ms = 0;
    double load_ms = 0;
    double adopt_ms = 0;
    double ready_ms = 0;
    double write_ms = 0;
    double join_ms = 0;

    std::map<std::string, Kind> kinds;
};

}  // namespace urtext::level
