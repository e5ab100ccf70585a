#include "level/pack.hpp"

#include <algorithm>

#include "core/failure.hpp"

namespace urtext::level {

Verdict Pack::open(const Blob& file, std::string_view key) {
    EnvelopeHeader header;
    if (const Verdict verdict = read_header(file.bytes(), header); verdict != Verdict::good) return verdict;
    const Bytes records = file.bytes().subspan(envelope_bytes(header.payload_bytes));
    Blob payload;
    const Verdict verdict = unseal(file.share(file.bytes().first(file.size() - records.size())),
                                   label_of_file("pack", key), payload);
    if (verdict != Verdict::good) return verdict;

    RecordReader reader(payload);
    Directory directory;
    reader.get(directory);
    const auto lies_within = [&](const Slot& slot) {
        return slot.offset % record_alignment == 0 && slot.offset <= records.size() &&
               slot.size <= records.size() - slot.offset;
    };
    if (!reader.is_whole() || directory.record_bytes != records.size() ||
        !std::ranges::all_of(directory.slots, lies_within) ||
        !std::ranges::is_sorted(directory.slots, {}, &Slot::key))
        return Verdict::corrupt;
    directory_ = std::move(directory);
    records_ = file.share(records);
    return Verdict::good;
}

std::optional<Blob> Pack::find(const Hash128& key) const {
    const Slot* const slot = std::ranges::lower_bound(directory_.slots, key, {}, &Slot::key);
    if (slot == directory_.slots.end() || slot->key != key) return std::nullopt;
    return records_.share(records_.bytes().subspan(slot->offset, slot->size));
}

std::uint64_t PackEntry::size() const {
    const auto* const payload = std::get_if<RecordWriter>(&content);
    return payload ? envelope_bytes(payload->size()) : std::get<Blob>(content).size();
}

std::uint64_t directory_bytes(std::string_view level, std::size_t count) {
    return envelope_bytes(record_alignment + level.size() + count * sizeof(Slot));
}

void write_pack(CacheWriter& file, std::string_view key, std::string_view level,
                std::span<const PackEntry> entries, const std::function<bool()>& goes_on) {
    std::vector<Slot> slots;
    std::uint64_t total = 0;
    for (const PackEntry& entry : entries) {
        slots.push_back({entry.label.key, total, entry.size()});
        total += entry.size();
    }
    std::ranges::sort(slots, {}, &Slot::key);
    const Directory directory{std::string(level), total, std::move(slots)};
    RecordWriter head;
    head.put(directory);

    file.reserve(envelope_bytes(head.size()) + total);
    file.write(Sealed(label_of_file("pack", key), head).pieces());
    for (const PackEntry& entry : entries) {
        if (!goes_on()) fail(ErrorCode::cancelled, {}, "cancelled");
        if (const auto* const payload = std::get_if<RecordWriter>(&entry.content)) {
            file.write(Sealed(entry.label, *payload).pieces());
        } else {
            file.write(std::array{std::get<Blob>(entry.content).bytes()});
        }
    }
}

}  // namespace urtext::level
