// All records of one level in one file: an envelope with the directory, then an envelope for each record.
#pragma once

#include <functional>
#include <variant>

#include "level/cache_folder.hpp"
#include "level/record.hpp"

namespace urtext::level {

struct Slot {
    Hash128 key{};
    std::uint64_t offset = 0;  ///< From the end of the directory's envelope.
    std::uint64_t size = 0;
};

struct Directory {
    std::string level;
    std::uint64_t record_bytes = 0;
    Array<Slot> slots;  ///< Sorted by key.
};

class Pack {
public:
    /// Checks the directory only. Unless that is good, the pack stays empty.
    Verdict open(const Blob& file, std::string_view key);

    const Directory& directory() const { return directory_; }
    /// The envelope, which is yet to be checked.
    std::optional<Blob> find(const Hash128& key) const;

private:
    Directory directory_;
    Blob records_;
};

struct PackEntry {
    Label label;
    std::variant<RecordWriter, Blob> content;  ///< A new payload, or an envelope from the last pack.

    std::uint64_t size() const;
};

/// The most that a pack's directory takes, with `count` records.
std::uint64_t directory_bytes(std::string_view level, std::size_t count);

/// Keys must differ. Throws a Failure, as it does if `goes_on` says no. It is left to the caller to commit.
void write_pack(CacheWriter& file, std::string_view key, std::string_view level,
                std::span<const PackEntry> entries, const std::function<bool()>& goes_on);

}  // namespace urtext::level
