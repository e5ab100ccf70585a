#pragma once

#include <mutex>
#include <optional>

#include "level/cache/format.hpp"
#include "urtext/level/options.hpp"

namespace urtext::level {

/// The file that a request resolved to, with its stamp and the hash of its content. An archive's member has
/// the stamp of its archive, and its stored bytes are hashed. For any thread.
class SourceFile {
public:
    /// With the cache off, the file is neither examined nor hashed. The hash in `known` is taken if the file
    /// still has that stamp.
    SourceFile(FoundFile file, const CacheOptions& cache, const ManifestEntry* known = nullptr);

    const FoundFile& file() const { return file_; }
    /// All zeros if its source has none, as one in memory has.
    Stamp stamp() const { return stamp_.value_or(Stamp()); }
    /// Whether it has a stamp that is old enough to show any later change.
    bool is_settled() const { return is_settled_; }
    bool has_same_stamp() const;

    /// Call it with all bytes that are read, before they are used.
    void on_read(Bytes content);

    /// Empty if there is none yet, or if two hashes of the file have differed.
    std::optional<Hash128> known_hash() const;
    /// Reads the file if need be.
    std::optional<Hash128> hash();
    /// The same, but empty if the file has changed since it was found.
    std::optional<Hash128> verified_hash();

private:
    std::optional<Hash128> compute_hash() const;
    std::optional<Hash128> rehash();
    void set_hash(const Hash128& hash);

    FoundFile file_;
    std::optional<Stamp> stamp_;
    bool is_cached_;
    bool is_settled_ = false;
    mutable std::mutex mutex_;
    std::optional<Hash128> hash_;
    bool has_changed_ = false;
};

}  // namespace urtext::level
