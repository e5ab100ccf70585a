#include "level/pack_editor.hpp"

#include "core/reader.hpp"

namespace urtext::testing {

using level::ManifestEntry;
using level::RecordHeader;

PackEditor::PackEditor(const SampleGame& game) : path_(game.cache_file("pack")) {
    EXPECT_EQ(read_pack(copy_.write(platform::to_utf8(path_.filename()), read_text(path_)), pack_),
              level::RecordStatus::good);
    level::Manifest manifest;
    read_manifest(game.cache_file("manifest"), manifest);
    std::ranges::copy_if(manifest.entries, std::back_inserter(entries_),
                         [](const ManifestEntry& entry) { return entry.pack.has_value(); });
}

const level::PackDirectory::Slot& PackEditor::slot_of(const ManifestEntry& entry) const {
    return *std::ranges::find(pack_.directory.slots, entry.id, [](const auto& slot) { return slot.key.id; });
}

const ManifestEntry& PackEditor::entry(std::string_view kind, std::string_view name) const {
    const auto found = std::ranges::find_if(
        entries_, [&](const auto& entry) { return entry.kind == kind && entry.name.ends_with(name); });
    return entries_.at(found - entries_.begin());
}

std::string PackEditor::record(const ManifestEntry& entry) const {
    return std::string(pack_.record(slot_of(entry)).text());
}

std::string PackEditor::payload(const ManifestEntry& entry) const {
    return payload_of(record(entry));
}

// It comes last, so that its size need not keep others aligned.
void PackEditor::replace(const ManifestEntry& entry, const std::string& record) const {
    std::vector<level::PackEntry> all;
    for (const ManifestEntry& other : entries_) {
        if (other.id != entry.id) all.push_back({slot_of(other).key, pack_.record(slot_of(other))});
    }
    all.push_back({slot_of(entry).key, exact_copy(record)});
    fs::remove(path_);
    OutputFile file(path_);
    write_pack(file, pack_.directory.load, all, [] { return true; });
    file.commit();
}

void PackEditor::forge(const ManifestEntry& entry, const std::string& payload) const {
    replace(entry, with_payload(record(entry), payload));
}

std::string with_header(const std::string& record, const std::function<void(RecordHeader&)>& change) {
    auto header = load_unaligned<RecordHeader>(record.data());
    change(header);
    const std::string changed = with_value_at(record, 0, header);
    constexpr std::size_t offset = offsetof(RecordHeader, header_hash);
    return with_value_at(changed, offset, fast_hash(as_bytes(changed).first(offset)));
}

std::string payload_of(const std::string& record) {
    return record.substr(sizeof(RecordHeader), load_unaligned<RecordHeader>(record.data()).content_bytes);
}

std::string with_payload(const std::string& record, const std::string& payload) {
    const auto header = load_unaligned<RecordHeader>(record.data());
    level::NewPayload writer;
    for (const char byte : payload) writer.content.put(byte);
    for (std::size_t i = header.content_bytes; i < header.payload_bytes; ++i)
        writer.label.put(record[sizeof header + i]);
    const ScratchFolder scratch;
    OutputFile file(scratch / "record");
    write_record(file, header.key, writer);
    file.commit();
    return read_text(scratch / "record");
}

}  // namespace urtext::testing
