#include "level/pack_editor.hpp"

#include "core/reader.hpp"
#include "level/record.hpp"

namespace urtext::testing {

using level::EnvelopeHeader;
using level::ManifestEntry;

PackEditor::PackEditor(const SampleGame& game) : path_(game.cache_file("pack")) {
    EXPECT_EQ(pack_.open(level::map_cache_file(path_).value(), path_.stem().native()), level::Verdict::good);
    const fs::path path = game.cache_file("manifest");
    level::Manifest manifest;
    read_manifest(level::map_cache_file(path).value(), path.stem().native(), manifest);
    std::ranges::copy_if(manifest.entries, std::back_inserter(entries_),
                         [&](const ManifestEntry& entry) { return pack_.find(entry.key).has_value(); });
}

const ManifestEntry& PackEditor::entry(std::string_view kind, std::string_view name) const {
    const auto found = std::ranges::find_if(
        entries_, [&](const auto& entry) { return entry.kind == kind && entry.name.ends_with(name); });
    return entries_.at(found - entries_.begin());
}

std::string PackEditor::envelope(const ManifestEntry& entry) const {
    return std::string(pack_.find(entry.key)->text());
}

std::string PackEditor::payload(const ManifestEntry& entry) const {
    return payload_of(envelope(entry));
}

// It comes last, so that its size need not keep others aligned.
void PackEditor::replace(const ManifestEntry& entry, const std::string& envelope) const {
    std::vector<level::PackEntry> all;
    for (const ManifestEntry& other : entries_) {
        if (other.key != entry.key) all.push_back({{other.key}, *pack_.find(other.key)});
    }
    all.push_back({{entry.key}, exact_copy(envelope)});
    fs::remove(path_);
    level::CacheWriter file(path_);
    write_pack(file, path_.stem().native(), pack_.directory().level, all, [] { return true; });
    file.commit();
}

void PackEditor::forge(const ManifestEntry& entry, const std::string& payload) const {
    replace(entry, resealed(envelope(entry), payload));
}

std::string with_header(const std::string& envelope, const std::function<void(EnvelopeHeader&)>& change) {
    auto header = load_unaligned<EnvelopeHeader>(envelope.data());
    change(header);
    const std::string changed = with_value_at(envelope, 0, header);
    constexpr std::size_t offset = offsetof(EnvelopeHeader, header_hash);
    return with_value_at(changed, offset, fast_hash(as_bytes(changed).first(offset)));
}

std::string payload_of(const std::string& envelope) {
    return envelope.substr(sizeof(EnvelopeHeader),
                           load_unaligned<EnvelopeHeader>(envelope.data()).payload_bytes);
}

std::string resealed(const std::string& envelope, const std::string& payload) {
    level::RecordWriter writer;
    for (const char byte : payload) writer.put(byte);
    const level::Sealed sealed(load_unaligned<EnvelopeHeader>(envelope.data()).label, writer);
    std::string joined;
    for (const Bytes piece : sealed.pieces()) joined += as_text(piece);
    return joined;
}

}  // namespace urtext::testing
