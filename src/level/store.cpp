#include "level/store.hpp"

#include <set>

#include <unistd.h>

#include "level/cache_folder.hpp"

namespace urtext::level {
namespace {

bool lists(const std::vector<std::string>& kinds, const std::string& kind) {
    return std::ranges::find(kinds, kind) != kinds.end();
}

bool is_new_payload(const PackEntry& entry) {
    return std::holds_alternative<RecordWriter>(entry.content);
}

}  // namespace

Store::Store(CacheKeys keys, const CacheOptions& options, Ledger& ledger)
    : keys_(std::move(keys)),
      options_(options),
      ledger_(ledger),
      pack_path_(cache_path(options.folder, "pack", keys_.pack)),
      manifest_path_(cache_path(options.folder, "manifest", keys_.manifest)) {
    if (!options_.read) return;
    open_manifest();
    const std::optional<Blob> file = map_cache_file(pack_path_);
    const Verdict verdict = file ? pack_.open(*file, keys_.pack) : Verdict::good;
    pack_has_bad_part_ = verdict != Verdict::good;
    if (verdict == Verdict::corrupt) ledger_.count(&Counters::corrupt);
}

void Store::open_manifest() {
    const std::optional<Blob> file = map_cache_file(manifest_path_);
    if (!file) return;
    const Verdict verdict = read_manifest(*file, keys_.manifest, manifest_);
    const bool is_removed = verdict != Verdict::good && options_.write && unlink(manifest_path_.c_str()) == 0;
    ledger_.update([&](Counters& counters) {
        counters.manifest_matched = verdict == Verdict::good;
        counters.manifest_removed = is_removed;
        counters.corrupt += verdict == Verdict::corrupt ? 1 : 0;
    });
    for (const ManifestEntry& entry : manifest_.entries) {
        if (entry.content) known_contents_.emplace(entry.name, &entry);
    }
}

std::vector<const ManifestEntry*> Store::entries_to_read() const {
    std::vector<const ManifestEntry*> entries;
    for (const ManifestEntry& entry : manifest_.entries) {
        if (lists(options_.unread_kinds, entry.kind) || !pack_.find(entry.key)) entries.push_back(&entry);
    }
    return entries;
}

void Store::recall(std::string_view name, Grant& grant) const {
    if (const auto known = known_contents_.find(name); known != known_contents_.end())
        grant.recall(known->second->stamp, *known->second->content);
}

Verdict Store::examine(Use& use, const Blob& envelope) {
    const detail::AnyOwner& owner = use.owner;
    const std::optional<Hash128> source = use.grant->content();
    if (!source) return Verdict::outdated;
    Blob payload;
    const Verdict verdict = unseal(envelope, {use.key, *source, owner.kind.version}, payload);
    if (verdict != Verdict::good) return verdict;

    RecordReader reader(payload, location(use.grant->file()));
    std::vector<Fact> facts;
    reader.get(facts);
    detail::AnyAsset asset = owner.restore(reader);
    if (!reader.is_whole() || !owner.check(asset.get())) return Verdict::corrupt;
    const auto still_holds = [&](const Fact& fact) {
        return owner.answer && owner.answer(fact.question) == fact.answer;
    };
    if (!std::ranges::all_of(facts, still_holds)) return Verdict::outdated;
    use.asset = std::move(asset);
    use.record = envelope;
    return Verdict::good;
}

bool Store::restore(Use& use) {
    if (!use.owner.check || lists(options_.unread_kinds, use.owner.kind.name)) return false;
    const std::optional<Blob> envelope = pack_.find(use.key);
    if (!envelope) return false;
    const Verdict verdict = examine(use, *envelope);
    if (verdict != Verdict::good) pack_has_bad_part_ = true;
    if (verdict == Verdict::corrupt) ledger_.count(&Counters::corrupt);
    return verdict == Verdict::good;
}

std::optional<PackEntry> Store::entry_for(const Use& use) const {
    if (use.record) return PackEntry{{use.key}, *use.record};
    if (!use.wants_record || lists(options_.unwritten_kinds, use.owner.kind.name) ||
        !use.owner.check(use.asset.get()))
        return std::nullopt;
    const std::optional<Hash128> source = use.grant->confirmed_content();
    if (!source) return std::nullopt;
    RecordWriter payload;
    payload.put(use.facts);
    use.owner.save(use.asset.get(), payload);
    return PackEntry{{use.key, *source, use.owner.kind.version}, std::move(payload)};
}

// What the last load asked for after it was published, this one may ask for yet.
void Store::keep_unused_records(const std::vector<const Use*>& uses, std::vector<PackEntry>& entries) const {
    std::set<Hash128> keys;
    for (const Use* const use : uses) keys.insert(use->key);
    for (const ManifestEntry& entry : manifest_.entries) {
        const std::optional<Blob> envelope =
            keys.insert(entry.key).second ? pack_.find(entry.key) : std::nullopt;
        if (envelope && envelope->size() % record_alignment == 0) entries.push_back({{entry.key}, *envelope});
    }
}

void Store::save_records(const std::vector<const Use*>& uses) {
    const auto wanted = static_cast<std::size_t>(std::ranges::count(uses, true, &Use::wants_record));
    const bool must_drop = pack_has_bad_part_.exchange(false);
    if (std::exchange(records_wanted_, wanted) == wanted && !must_drop) return;

    std::vector<PackEntry> entries;
    std::vector<const Use*> written;
    for (const Use* const use : uses) {
        std::optional<PackEntry> entry = entry_for(*use);
        if (entry && is_new_payload(*entry)) written.push_back(use);
        if (entry) entries.push_back(std::move(*entry));
    }
    keep_unused_records(uses, entries);
    std::set<Hash128> keys;
    std::uint64_t total = directory_bytes(keys_.description, entries.size());
    std::erase_if(entries, [&](const PackEntry& entry) {
        const bool is_kept =
            total + entry.size() <= options_.most_bytes && keys.insert(entry.label.key).second;
        total += is_kept ? entry.size() : 0;
        return !is_kept;
    });

    const auto writes = static_cast<std::uint64_t>(std::ranges::count_if(entries, is_new_payload));
    if (writes == 0 && !must_drop) return;
    if (must_drop) unlink(pack_path_.c_str());
    if (entries.empty()) return;
    CacheWriter file(pack_path_);
    write_pack(file, keys_.pack, keys_.description, entries, [&] { return !ledger_.is_cancelled; });
    // An asset may lie in its mapped source, and then changes with it.
    for (const Use* const use : written) {
        if (!use->grant->has_same_stamp()) return;
    }
    file.commit();
    has_grown_ = true;
    ledger_.update([&](Counters& counters) { counters.writes = writes; });
}

void Store::save_manifest(const std::vector<const Use*>& uses) {
    Manifest manifest{keys_.manifest, keys_.description, {}};
    for (const Use* const use : uses) {
        if (!use->grant) continue;
        Grant& grant = *use->grant;
        // The manifest is the same whether or not the records could be written.
        if (use->wants_record && grant.is_settled()) grant.content();
        manifest.entries.push_back({use->name, use->owner.kind.name, use->key, use->owner.kind.priority,
                                    manifest.entries.size(), use->count, grant.file().size, grant.stamp(),
                                    grant.is_settled() ? grant.known_content() : std::nullopt});
    }
    put_in_canonical_order(manifest);
    if (manifest == manifest_) return;
    write_manifest(manifest_path_, manifest);
    has_grown_ = true;
    ledger_.update([](Counters& counters) { counters.manifest_written = true; });
}

// The pack is marked last, so that it is the last to go.
void Store::trim() const {
    mark_as_used(manifest_path_);
    mark_as_used(pack_path_);
    if (has_grown_) trim_cache(options_.folder, options_.most_bytes);
}

}  // namespace urtext::level
