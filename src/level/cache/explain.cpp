// Why records and the manifest were missed. Nothing here runs unless it is asked for.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "level/cache/level_cache.hpp"

namespace urtext::level {
namespace {

std::string_view fault_text(RecordStatus status) {
    switch (status) {
        case RecordStatus::outdated: return "was written by another build of Urtext";
        case RecordStatus::bad_header: return "has a damaged header";
        case RecordStatus::bad_size: return "is cut short, or does not end where it should";
        case RecordStatus::bad_checksum: return "does not match its checksum";
        case RecordStatus::misplaced: return "holds something else than its name says";
        case RecordStatus::invalid: return "matches its checksum, but holds what Urtext never writes";
        default: return "is gone, or could not be written";
    }
}

struct KeyDifference {
    std::string key, detail;
};

void note_difference(std::vector<KeyDifference>& differences, const std::string& key, std::string_view what,
                     std::string_view then, std::string_view now) {
    if (then != now) differences.push_back({key, fmt::format(R"({}: "{}" then, "{}" now)", what, then, now)});
}

std::string details_of(const std::vector<KeyDifference>& differences) {
    std::string text;
    for (const KeyDifference& one : differences) text += (text.empty() ? "" : "; ") + one.detail;
    return text;
}

std::vector<KeyDifference> differences_of(const StoredRecord& record, const Request& request,
                                          const std::string& host_settings) {
    const AssetKind& kind = request.owner.kind;
    const RecordLabel label = label_of(record.bytes());
    std::vector<KeyDifference> found;
    if (record.key().source != request.source_hash()) {
        std::string files = location(request.source->file());
        for (const std::shared_ptr<SourceFile>& other : request.other_sources)
            files += " or " + location(other->file());
        found.push_back({"source", files + " has other content"});
    }
    note_difference(found, "version", "the loader's version", std::to_string(record.key().version),
                    std::to_string(kind.version));
    note_difference(found, "settings", "the loader's settings", label.settings, kind.settings);
    note_difference(found, "settings", "the host's settings", label.host_settings, host_settings);
    for (const auto& [question, answer] : label.inputs) {
        if (request.owner.answer)
            note_difference(found, kind.asks_about, fmt::format("{} for {}", kind.asks_about, question),
                            answer, request.owner.answer(question));
    }
    return found;
}

std::vector<KeyDifference> differences_of(const LoadDescription& then, const LoadDescription& now) {
    std::vector<KeyDifference> found;
    note_difference(found, {}, "role", then.role, now.role);
    note_difference(found, {}, "entity filter", then.entity_filter, now.entity_filter);
    note_difference(found, {}, "settings", then.settings, now.settings);
    note_difference(found, {}, "pure list", then.pure_list, now.pure_list);
    note_difference(found, {}, "search path", fmt::to_string(fmt::join(then.search_path, " ")),
                    fmt::to_string(fmt::join(now.search_path, " ")));
    if (found.empty()) found.push_back({{}, "an archive has other content"});
    return found;
}

void keep_fewer(std::vector<KeyDifference>& fewest, std::vector<KeyDifference> other) {
    if (!other.empty() && (fewest.empty() || other.size() < fewest.size())) fewest = std::move(other);
}

std::string pack_name(const Hash128& key) {
    return platform::to_utf8(cache_path({}, key, "pack"));
}

}  // namespace

Miss LevelCache::miss_of(const Request& request, const ManifestEntry* earlier) {
    const auto miss = [&](std::string reason, std::string detail) {
        return Miss{request.owner.kind.name, request.name, std::move(reason), std::move(detail)};
    };
    if (!may_read(request.owner.kind.name)) return miss("unread", "reading such records is switched off");
    if (request.fault != RecordStatus::good)
        return miss(is_corrupt(request.fault) ? "corrupt" : "build",
                    fmt::format("its record {}", fault_text(request.fault)));
    if (earlier != nullptr && earlier->pack && (!earlier->hash || earlier->hash == request.source->hash())) {
        const RecordStatus status =
            std::ranges::find(hinted_.packs(), *earlier->pack, &OpenPack::key)->status;
        if (status != RecordStatus::good)
            return miss(is_corrupt(status) ? "corrupt" : "evicted",
                        fmt::format("its pack {} {}", pack_name(*earlier->pack), fault_text(status)));
    }
    std::vector<KeyDifference> nearest;
    for (const PackSet* const packs : {&std::as_const(hinted_), &other_packs()}) {
        for (const StoredRecord& record : packs->find(request.id))
            keep_fewer(nearest, differences_of(record, request, keys_.host_settings));
    }
    if (!nearest.empty()) return miss(nearest[0].key, details_of(nearest));
    if (manifest_status_ == RecordStatus::outdated)
        return miss("build", "this level was cached by another build of Urtext");
    return miss("new", "the cache has no record of it");
}

std::string LevelCache::manifest_note() const {
    if (!options_.read || manifest_status_ == RecordStatus::good) return {};
    if (manifest_status_ != RecordStatus::absent)
        return fmt::format("the manifest {}", fault_text(manifest_status_));
    std::vector<KeyDifference> nearest;
    for (const Hash128& key : keys_in(options_.folder, "manifest")) {
        const std::filesystem::path path = cache_path(options_.folder, key, "manifest");
        if (Manifest other; path != keys_.manifest && read_manifest(path, other) == RecordStatus::good &&
                            other.load.level == keys_.load.level)
            keep_fewer(nearest, differences_of(other.load, keys_.load));
    }
    return nearest.empty() ? "this level has no manifest yet"
                           : "this level's nearest manifest differs: " + details_of(nearest);
}

Explanation LevelCache::explain(const Requests& requests) {
    std::map<Hash128, const ManifestEntry*> earlier;
    for (const ManifestEntry& entry : manifest_.entries) earlier.emplace(entry.id, &entry);
    Explanation explanation;
    for (const Request* const request : requests) {
        if (request->wants_record) explanation.misses.push_back(miss_of(*request, earlier[request->id]));
    }
    if (std::string note = manifest_note(); !note.empty()) explanation.notes.push_back(std::move(note));
    const std::scoped_lock lock(mutex_);
    const PackSet none;
    for (const PackSet* const packs : {&std::as_const(hinted_), others_ ? &*others_ : &none}) {
        for (const OpenPack& pack : packs->packs()) {
            if (is_corrupt(pack.status))
                explanation.notes.push_back(
                    fmt::format("the pack {} {}", pack_name(pack.key), fault_text(pack.status)));
        }
    }
    return explanation;
}

}  // namespace urtext::level
