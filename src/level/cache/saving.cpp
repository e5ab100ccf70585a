// Writing records and the manifest.
#include <algorithm>

#include "level/cache/level_cache.hpp"
#include "platform/platform.hpp"

namespace urtext::level {
namespace {

const void* whole_asset_of(const Request& request) {
    return (request.whole ? request.whole : request.asset).get();
}

std::uint64_t hash_of_answers(const std::vector<ParserInput>& inputs) {
    RecordWriter answers;
    answers.put(inputs);
    return fast_hash(answers.pieces())[0];
}

const StoredRecord* find_exactly(const RecordKey& key, std::initializer_list<const PackSet*> sets) {
    for (const PackSet* const set : sets) {
        for (const StoredRecord& record : set ? set->find(key.id) : std::span<const StoredRecord>()) {
            if (record.key() == key) return &record;
        }
    }
    return nullptr;
}

// Two processes that parse the same assets then write one file.
Hash128 pack_key_of(const auto& records) {
    RecordWriter keys;
    keys.put(build_hash);
    for (const auto& [key, record] : records) keys.put(key);
    return fast_hash(keys.pieces());
}

}  // namespace

LevelCache::UnsavedRecords LevelCache::new_records(const Requests& requests) {
    UnsavedRecords records;
    for (const Request* const request : requests) {
        const AssetKind& kind = request->owner.kind;
        if (!request->wants_record || !saved_in_.try_emplace(request).second ||
            std::ranges::count(options_.unwritten_kinds, kind.name) > 0 ||
            !request->owner.check(whole_asset_of(*request)))
            continue;
        const std::optional<Hash128> source = request->source_hash(&SourceFile::verified_hash);
        if (!source) continue;
        RecordKey key = keys_.record_key(*request, *source);
        key.answers = hash_of_answers(request->inputs);
        Unsaved& record = records[key];
        record.requests.push_back(request);
        if (record.requests.size() > 1) continue;
        // The writer may borrow from what it is given, so this label is put piece by piece.
        NewPayload payload;
        for (const std::string* text :
             {&kind.name, &request->name, &kind.settings, &std::as_const(keys_).host_settings})
            payload.label.put(*text);
        payload.label.put(request->inputs);
        request->owner.save(whole_asset_of(*request), payload.content);
        record.entry = {key, std::move(payload)};
    }
    return records;
}

std::optional<Hash128> LevelCache::pack_of(const Request& request) const {
    if (const auto saved = saved_in_.find(&request); saved != saved_in_.end()) return saved->second;
    return request.record ? std::optional(request.record->pack->key) : std::nullopt;
}

void LevelCache::write(const Hash128& pack, const LoadDescription& load, UnsavedRecords records) {
    std::vector<PackEntry> entries;
    Requests served;
    std::vector<PackEntry*> in_order;
    for (auto& [key, record] : records) {
        in_order.push_back(&record.entry);
        served.insert(served.end(), record.requests.begin(), record.requests.end());
    }
    // Small records then share their pages, and so the faults that map them.
    std::ranges::sort(in_order, {},
                      [](const PackEntry* entry) { return std::pair(entry->size(), entry->key); });
    entries.reserve(in_order.size());
    for (PackEntry* const entry : in_order) entries.push_back(std::move(*entry));
    OutputFile file(cache_path(options_.folder, pack, "pack"), true);
    write_pack(file, load, entries, [&] { return !counters_.is_cancelled; });
    // An asset may point into its mapped source, so a change of that file spoils what was just written.
    for (const Request* const request : served) {
        if (request->wants_record && !request->source->has_same_stamp()) return;
    }
    file.commit();
    has_grown_ = true;
    counters_.count(&Counters::writes, std::ranges::count_if(entries, &PackEntry::is_new));
}

// It keeps its name, by which other levels' manifests know it.
void LevelCache::mend(const OpenPack& pack, UnsavedRecords replacements,
                      const std::set<const PackDirectory::Slot*>& bad) {
    for (const PackDirectory::Slot& slot : pack.directory.slots) {
        if (!bad.contains(&slot) && slot.size % record_alignment == 0)
            replacements.try_emplace(slot.key, Unsaved{PackEntry{slot.key, pack.record(slot)}});
    }
    std::error_code ignored;
    if (replacements.empty()) std::filesystem::remove(cache_path(options_.folder, pack.key, "pack"), ignored);
    if (!replacements.empty()) write(pack.key, pack.directory.load, std::move(replacements));
}

// Where other levels' records in its packs would crowd this one out, it takes its own along to the new pack.
void LevelCache::fit_into_cache(UnsavedRecords& records, const Requests& requests) {
    std::set<const OpenPack*> packs;
    UnsavedRecords used;
    for (const Request* const request : requests) {
        const StoredRecord* const record = request->record;
        if (!record || saved_in_.contains(request)) continue;
        packs.insert(record->pack);
        used.try_emplace(record->key(), Unsaved{PackEntry{record->key(), record->bytes()}})
            .first->second.requests.push_back(request);
    }
    const auto size_of = [](const UnsavedRecords& some) {
        std::uint64_t bytes = 0;
        for (const auto& [key, record] : some) bytes += record.entry.size();
        return bytes;
    };
    std::uint64_t held = 0;
    for (const OpenPack* const pack : packs) held += pack->records.size();
    std::uint64_t total = written_bytes_ + directory_bytes(keys_.load, records.size() + used.size());
    if (total + held + size_of(records) > options_.most_bytes && held > size_of(used)) {
        for (const auto& [key, record] : used) {
            for (const Request* const request : record.requests) saved_in_.try_emplace(request);
        }
        records.merge(used);
    } else {
        total += held;
    }
    std::erase_if(records, [&](const auto& record) {
        const bool fits = total + record.second.entry.size() <= options_.most_bytes;
        total += fits ? record.second.entry.size() : 0;
        return !fits;
    });
}

void LevelCache::save_records(const Requests& requests) {
    ++unplanned_saves_;
    UnsavedRecords records = new_records(requests);
    std::unique_lock lock(mutex_);
    const std::vector<StoredRecord> bad_records = std::exchange(bad_records_, {});
    const std::vector<Hash128> damaged_packs = std::exchange(damaged_packs_, {});
    const PackSet* const others = others_ ? &*others_ : nullptr;
    lock.unlock();

    std::error_code ignored;
    for (const Hash128& pack : damaged_packs)
        std::filesystem::remove(cache_path(options_.folder, pack, "pack"), ignored);
    std::map<const OpenPack*, UnsavedRecords> repairs;
    std::set<const PackDirectory::Slot*> bad_slots;
    for (const auto& [pack, slot] : bad_records) {
        repairs.try_emplace(pack);
        bad_slots.insert(slot);
    }
    // Another process may have written some of them since this load looked.
    const PackSet latest = records.empty() ? PackSet() : open_packs_beyond({&hinted_, others});
    for (auto next = records.begin(); next != records.end();) {
        const auto record = next++;
        const StoredRecord* const stored = find_exactly(record->first, {&hinted_, others, &latest});
        if (!stored) continue;
        auto taken = records.extract(record);
        const Requests& served = taken.mapped().requests;
        for (const Request* const request : served) saved_in_[request] = stored->pack->key;
        if (bad_slots.contains(stored->slot) || !may_read(served[0]->owner.kind.name))
            repairs[stored->pack].insert(std::move(taken));
    }
    for (auto& [pack, replacements] : repairs) mend(*pack, std::move(replacements), bad_slots);

    if (!records.empty()) fit_into_cache(records, requests);
    for (const auto& [key, record] : records) written_bytes_ += record.entry.size();
    const Hash128 pack = pack_key_of(records);
    for (const auto& [key, record] : records) {
        for (const Request* const request : record.requests) saved_in_[request] = pack;
    }
    --unplanned_saves_;
    if (!records.empty()) write(pack, keys_.load, std::move(records));
    for (const Request* const request : requests) request->whole = nullptr;
}

void LevelCache::save_manifest(const Requests& requests) {
    if (unplanned_saves_ > 0) return;
    // Equal priorities keep the order of first use.
    std::multimap<Priority, const Request*> ordered;
    for (const Request* const request : requests) ordered.emplace(request->owner.kind.priority, request);
    Manifest manifest{keys_.load, {}};
    for (const auto& [priority, request] : ordered) {
        if (!request->source) continue;
        SourceFile& source = *request->source;
        if (request->wants_record && source.is_settled()) source.hash();
        manifest.entries.push_back({request->name, request->owner.kind.name, request->id, priority,
                                    request->count, source.file().size, source.stamp(),
                                    source.is_settled() ? source.known_hash() : std::nullopt,
                                    request->wants_record || request->record != nullptr, pack_of(*request)});
    }
    if (manifest == manifest_) return;
    write_manifest(keys_.manifest, manifest);
    has_grown_ = true;
    counters_.update([](Counters& counters) { counters.manifest_written = true; });
}

void LevelCache::trim(const Requests& requests) const {
    std::set<Hash128> packs;
    for (const Request* const request : requests) {
        if (const std::optional<Hash128> pack = pack_of(*request)) packs.insert(*pack);
    }
    // The packs are marked last, so that they are the last to go.
    platform::touch(keys_.manifest);
    for (const Hash128& pack : packs) platform::touch(cache_path(options_.folder, pack, "pack"));
    if (has_grown_) evict(options_.folder, options_.most_bytes);
}

}  // namespace urtext::level
