#pragma once

#include "level/cache/format.hpp"

namespace urtext::level {

struct OpenPack : Pack {
    Hash128 key{};  ///< That names its file.
    RecordStatus status = RecordStatus::absent;
};

struct StoredRecord {
    const OpenPack* pack;
    const PackDirectory::Slot* slot;

    const RecordKey& key() const { return slot->key; }
    Blob bytes() const { return pack->record(*slot); }
};

/// Some packs of the cache, mapped, with one index over them all. Any number of threads may search it.
class PackSet {
public:
    PackSet() = default;
    PackSet(const std::filesystem::path& folder, std::span<const Hash128> keys);
    PackSet(PackSet&&) = default;
    PackSet& operator=(PackSet&&) = default;

    /// One that is not good has no records.
    const std::vector<OpenPack>& packs() const { return packs_; }
    /// The records of one asset, whatever their settings and source.
    std::span<const StoredRecord> find(const Hash128& id) const;

private:
    std::vector<OpenPack> packs_;
    std::vector<StoredRecord> records_;  // By id.
};

}  // namespace urtext::level
