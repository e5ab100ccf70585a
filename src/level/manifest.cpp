#include "level/manifest.hpp"

#include <algorithm>

#include "level/cache_folder.hpp"

namespace urtext::level {
namespace {

auto place_in_order(const ManifestEntry& entry) {
    return std::pair(entry.priority, entry.first_use);
}

}  // namespace

void put_in_canonical_order(Manifest& manifest) {
    std::ranges::sort(manifest.entries, {}, place_in_order);
}

Verdict read_manifest(const Blob& file, std::string_view key, Manifest& manifest) {
    Blob payload;
    if (const Verdict verdict = unseal(file, label_of_file("manifest", key), payload);
        verdict != Verdict::good)
        return verdict;
    RecordReader reader(payload);
    Manifest read;
    reader.get(read);
    const std::vector<ManifestEntry>& entries = read.entries;
    if (!reader.is_whole() || read.key != key ||
        std::ranges::adjacent_find(entries, std::greater_equal(), place_in_order) != entries.end() ||
        (!entries.empty() && entries.back().priority > Priority::normal))
        return Verdict::corrupt;
    manifest = std::move(read);
    return Verdict::good;
}

void write_manifest(const std::filesystem::path& path, const Manifest& manifest) {
    RecordWriter payload;
    payload.put(manifest);
    CacheWriter file(path);
    file.write(Sealed(label_of_file("manifest", manifest.key), payload).pieces());
    file.commit();
}

}  // namespace urtext::level
