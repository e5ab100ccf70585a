// Finding records.
#include "level/cache/level_cache.hpp"

#include <algorithm>

namespace urtext::level {
namespace {

/// Empty if the record is sound, but its parser was given other answers.
std::optional<RecordStatus> restore_record(Request& request, const StoredRecord& record) {
    const detail::AnyOwner& owner = request.owner;
    VerifiedPayload payload;
    const RecordStatus status = verify_record(record.bytes(), record.key(), payload);
    if (status != RecordStatus::good) return status;

    RecordReader label_reader(payload.label);
    RecordLabel label;
    label_reader.get(label);
    RecordReader reader(payload.content, location(request.source->file()));
    detail::AnyAsset asset = owner.restore(reader);
    if (!label_reader.is_whole() || !reader.is_whole() || !owner.check(asset.get()))
        return RecordStatus::invalid;
    const auto still_holds = [&](const ParserInput& input) {
        return owner.answer && owner.answer(input.question) == input.answer;
    };
    if (!std::ranges::all_of(label.inputs, still_holds)) return std::nullopt;
    request.asset = std::move(asset);
    request.record = &record;
    request.payload = std::move(payload);
    return RecordStatus::good;
}

}  // namespace

LevelCache::LevelCache(CacheKeys keys, const CacheOptions& options, SharedCounters& counters)
    : keys_(std::move(keys)), options_(options), counters_(counters) {
    if (!options_.read) return;
    manifest_status_ = read_manifest(keys_.manifest, manifest_);
    const bool is_bad = manifest_status_ != RecordStatus::good && manifest_status_ != RecordStatus::absent;
    std::error_code ignored;
    const bool is_removed = is_bad && options_.write && std::filesystem::remove(keys_.manifest, ignored);
    counters_.update([&](Counters& all) {
        all.manifest_matched = manifest_status_ == RecordStatus::good;
        all.manifest_removed = is_removed;
        all.corrupt += is_corrupt(manifest_status_) ? 1 : 0;
    });
    std::set<Hash128> packs;
    for (const ManifestEntry& entry : manifest_.entries) {
        if (entry.hash) hashed_entries_.emplace(entry.name, &entry);
        if (entry.pack) packs.insert(*entry.pack);
        if (!entry.is_cacheable) uncacheable_.insert(entry.id);
    }
    hinted_ = PackSet(options_.folder, std::vector(packs.begin(), packs.end()));
    note_damaged_packs(hinted_);
}

bool LevelCache::may_read(const std::string& kind) const {
    return options_.read && std::ranges::count(options_.unread_kinds, kind) == 0;
}

void LevelCache::note_damaged_packs(const PackSet& packs) {
    for (const OpenPack& pack : packs.packs()) {
        if (!is_corrupt(pack.status)) continue;
        damaged_packs_.push_back(pack.key);
        counters_.count(&Counters::corrupt);
    }
}

PackSet LevelCache::open_packs_beyond(std::initializer_list<const PackSet*> known) {
    std::vector<Hash128> keys = keys_in(options_.folder, "pack");
    for (const PackSet* const set : known) {
        std::erase_if(keys, [&](const Hash128& key) {
            return set != nullptr && std::ranges::binary_search(set->packs(), key, {}, &OpenPack::key);
        });
    }
    return {options_.folder, keys};
}

const PackSet& LevelCache::other_packs() {
    const std::scoped_lock lock(mutex_);
    if (!others_) note_damaged_packs(others_.emplace(open_packs_beyond({&hinted_})));
    return *others_;
}

std::vector<const ManifestEntry*> LevelCache::entries_to_prefetch() const {
    std::vector<const ManifestEntry*> entries;
    for (const ManifestEntry& entry : manifest_.entries) {
        if (!may_read(entry.kind) || hinted_.find(entry.id).empty()) entries.push_back(&entry);
    }
    return entries;
}

const ManifestEntry* LevelCache::hashed_entry(std::string_view name) const {
    const auto found = hashed_entries_.find(name);
    return found == hashed_entries_.end() ? nullptr : found->second;
}

bool LevelCache::restore_from(const PackSet& packs, Request& request) {
    const std::span<const StoredRecord> records = packs.find(request.id);
    const std::optional<Hash128> source = records.empty() ? std::nullopt : request.source_hash();
    if (!source) return false;
    RecordKey wanted = keys_.record_key(request, *source);
    for (const StoredRecord& record : records) {
        wanted.answers = record.key().answers;
        const std::optional<RecordStatus> status =
            record.key() == wanted ? restore_record(request, record) : std::nullopt;
        if (status == RecordStatus::good) return true;
        if (!status) continue;
        request.fault = *status;
        if (is_corrupt(*status)) counters_.count(&Counters::corrupt);
        const std::scoped_lock lock(mutex_);
        bad_records_.push_back(record);
    }
    return false;
}

bool LevelCache::restore(Request& request) {
    if (!request.owner.check || !may_read(request.owner.kind.name)) return false;
    return restore_from(hinted_, request) ||
           (!uncacheable_.contains(request.id) && restore_from(other_packs(), request));
}

}  // namespace urtext::level
