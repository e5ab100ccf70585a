#include "level/cache/level_cache.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "level/cache/folder.hpp"

namespace urtext::level {
namespace {

bool lists(const std::vector<std::string>& kinds, const std::string& kind) {
    return std::ranges::find(kinds, kind) != kinds.end();
}

RecordStatus restore_from(Request& request, const Blob& record) {
    const detail::AnyOwner& owner = request.owner;
    const std::optional<Hash128> hash = request.source->hash();
    if (!hash) return RecordStatus::outdated;
    Blob payload;
    const RecordStatus status = verify_record(record, {request.id, *hash, owner.kind.version}, payload);
    if (status != RecordStatus::good) return status;

    RecordReader reader(payload, location(request.source->file()));
    std::vector<ParserInput> inputs;
    reader.get(inputs);
    detail::AnyAsset asset = owner.restore(reader);
    if (!reader.is_whole() || !owner.check(asset.get())) return RecordStatus::corrupt;
    const auto still_holds = [&](const ParserInput& input) {
        return owner.answer && owner.answer(input.question) == input.answer;
    };
    if (!std::ranges::all_of(inputs, still_holds)) return RecordStatus::outdated;
    request.asset = std::move(asset);
    request.record = record;
    return RecordStatus::good;
}

}  // namespace

LevelCache::LevelCache(CacheKeys keys, const CacheOptions& options, SharedCounters& counters)
    : keys_(std::move(keys)), options_(options), counters_(counters) {
    if (!options_.read) return;
    const RecordStatus manifest = read_manifest(keys_.manifest, manifest_);
    const RecordStatus pack = read_pack(keys_.pack, pack_);
    const auto is_bad = [](RecordStatus status) {
        return status != RecordStatus::good && status != RecordStatus::absent;
    };
    pack_has_bad_part_ = is_bad(pack);
    std::error_code ignored;
    const bool is_removed =
        is_bad(manifest) && options_.write && std::filesystem::remove(keys_.manifest, ignored);
    counters_.update([&](Counters& all) {
        all.manifest_matched = manifest == RecordStatus::good;
        all.manifest_removed = is_removed;
        all.corrupt += std::ranges::count(std::array{manifest, pack}, RecordStatus::corrupt);
    });
    for (const ManifestEntry& entry : manifest_.entries) {
        if (entry.hash) hashed_entries_.emplace(entry.name, &entry);
    }
}

std::vector<const ManifestEntry*> LevelCache::entries_to_prefetch() const {
    std::vector<const ManifestEntry*> entries;
    for (const ManifestEntry& entry : manifest_.entries) {
        if (lists(options_.unread_kinds, entry.kind) || !pack_.find(entry.id)) entries.push_back(&entry);
    }
    return entries;
}

const ManifestEntry* LevelCache::hashed_entry(std::string_view name) const {
    const auto found = hashed_entries_.find(name);
    return found == hashed_entries_.end() ? nullptr : found->second;
}

bool LevelCache::restore(Request& request) {
    if (!request.owner.check || lists(options_.unread_kinds, request.owner.kind.name)) return false;
    const std::optional<Blob> record = pack_.find(request.id);
    if (!record) return false;
    const RecordStatus status = restore_from(request, *record);
    if (status != RecordStatus::good) pack_has_bad_part_ = true;
    if (status == RecordStatus::corrupt) counters_.count(&Counters::corrupt);
    return status == RecordStatus::good;
}

std::optional<PackEntry> LevelCache::entry_for(const Request& request) const {
    if (request.record) return PackEntry{{request.id}, *request.record};
    if (!request.wants_record || lists(options_.unwritten_kinds, request.owner.kind.name) ||
        !request.owner.check(request.asset.get()))
        return std::nullopt;
    const std::optional<Hash128> hash = request.source->verified_hash();
    if (!hash) return std::nullopt;
    RecordWriter payload;
    payload.put(request.inputs);
    request.owner.save(request.asset.get(), payload);
    return PackEntry{{request.id, *hash, request.owner.kind.version}, std::move(payload)};
}

// The last load may have requested more after it was published, and this one may still do so.
void LevelCache::keep_unused_records(const Requests& requests, std::vector<PackEntry>& entries) const {
    std::set<Hash128> ids;
    for (const Request* const request : requests) ids.insert(request->id);
    for (const ManifestEntry& entry : manifest_.entries) {
        const std::optional<Blob> record = ids.insert(entry.id).second ? pack_.find(entry.id) : std::nullopt;
        if (record && record->size() % record_alignment == 0) entries.push_back({{entry.id}, *record});
    }
}

void LevelCache::save_records(const Requests& requests) {
    const auto wanted = static_cast<std::size_t>(std::ranges::count(requests, true, &Request::wants_record));
    const bool must_drop = pack_has_bad_part_.exchange(false);
    if (std::exchange(records_wanted_, wanted) == wanted && !must_drop) return;

    std::vector<PackEntry> entries;
    Requests written;
    for (const Request* const request : requests) {
        std::optional<PackEntry> entry = entry_for(*request);
        if (entry && entry->is_new()) written.push_back(request);
        if (entry) entries.push_back(std::move(*entry));
    }
    keep_unused_records(requests, entries);
    std::set<Hash128> ids;
    std::uint64_t total = directory_bytes(keys_.description, entries.size());
    std::erase_if(entries, [&](const PackEntry& entry) {
        const bool is_kept = total + entry.size() <= options_.most_bytes && ids.insert(entry.key.id).second;
        total += is_kept ? entry.size() : 0;
        return !is_kept;
    });

    const auto writes = static_cast<std::uint64_t>(std::ranges::count_if(entries, &PackEntry::is_new));
    if (writes == 0 && !must_drop) return;
    if (std::error_code ignored; must_drop) std::filesystem::remove(keys_.pack, ignored);
    if (entries.empty()) return;
    OutputFile file(keys_.pack, true);
    write_pack(file, keys_.description, entries, [&] { return !counters_.is_cancelled; });
    // An asset may point into its mapped source, so a change of that file spoils what was just written.
    for (const Request* const request : written) {
        if (!request->source->has_same_stamp()) return;
    }
    file.commit();
    has_grown_ = true;
    counters_.update([&](Counters& counters) { counters.writes = writes; });
}

void LevelCache::save_manifest(const Requests& requests) {
    // Equal priorities keep the order of first use.
    std::multimap<Priority, const Request*> ordered;
    for (const Request* const request : requests) ordered.emplace(request->owner.kind.priority, request);
    Manifest manifest{keys_.description, {}};
    for (const auto& [priority, request] : ordered) {
        if (!request->source) continue;
        SourceFile& source = *request->source;
        // The manifest is the same whether or not the records could be written.
        if (request->wants_record && source.is_settled()) source.hash();
        manifest.entries.push_back({request->name, request->owner.kind.name, request->id, priority,
                                    request->count, source.file().size, source.stamp(),
                                    source.is_settled() ? source.known_hash() : std::nullopt});
    }
    if (manifest == manifest_) return;
    write_manifest(keys_.manifest, manifest);
    has_grown_ = true;
    counters_.update([](Counters& counters) { counters.manifest_written = true; });
}

void LevelCache::trim() const {
    std::error_code absent;
    // The pack is marked last, so that it is the last to go.
    for (const std::filesystem::path& path : {keys_.manifest, keys_.pack})
        std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), absent);
    if (has_grown_) evict(options_.folder, options_.most_bytes);
}

}  // namespace urtext::level
