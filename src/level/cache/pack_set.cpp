#include "level/cache/pack_set.hpp"

#include <algorithm>

namespace urtext::level {
namespace {

const Hash128& id_of(const StoredRecord& record) {
    return record.key().id;
}

}  // namespace

PackSet::PackSet(const std::filesystem::path& folder, std::span<const Hash128> keys) : packs_(keys.size()) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        OpenPack& pack = packs_[i];
        pack.key = keys[i];
        pack.status = read_pack(cache_path(folder, pack.key, "pack"), pack);
        for (const PackDirectory::Slot& slot : pack.directory.slots) records_.push_back({&pack, &slot});
    }
    if (packs_.size() > 1) std::ranges::sort(records_, {}, id_of);
}

std::span<const StoredRecord> PackSet::find(const Hash128& id) const {
    return std::ranges::equal_range(records_, id, {}, id_of);
}

}  // namespace urtext::level
