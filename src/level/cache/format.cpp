#include "level/cache/format.hpp"

#include <algorithm>
#include <bit>

#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "files/descriptor.hpp"

namespace urtext::level {

namespace fs = std::filesystem;

namespace {

using Slot = PackDirectory::Slot;

constexpr std::string_view end_marker = "URTX-END";

constexpr auto longest_tail = [] {
    std::array<std::uint8_t, record_alignment + end_marker.size()> tail{};
    std::ranges::copy(end_marker, tail.end() - end_marker.size());
    return tail;
}();

Bytes tail_after(std::uint64_t payload_bytes) {
    return Bytes(longest_tail)
        .last(end_marker.size() + -(payload_bytes + end_marker.size()) % record_alignment);
}

std::uint64_t record_size(std::uint64_t payload_bytes) {
    return sizeof(RecordHeader) + payload_bytes + tail_after(payload_bytes).size();
}

Bytes bytes_of(const RecordHeader& header) {
    return {reinterpret_cast<const std::uint8_t*>(&header), sizeof header};
}

Hash128 hash_of(const RecordHeader& header) {
    return fast_hash(bytes_of(header).first(offsetof(RecordHeader, header_hash)));
}

Hash128 hash_of_both(const Hash128& content, const Hash128& label) {
    return fast_hash(std::bit_cast<std::array<std::uint8_t, 32>>(std::array{content, label}));
}

RecordStatus read_header(Bytes bytes, RecordHeader& header) {
    if (bytes.size() < sizeof header) return RecordStatus::bad_size;
    header = load_unaligned<RecordHeader>(bytes.data());
    if (header.magic != RecordHeader().magic || header.header_hash != hash_of(header))
        return RecordStatus::bad_header;
    if (header.build_hash != build_hash) return RecordStatus::outdated;
    const bool fits = header.content_bytes <= header.payload_bytes && header.payload_bytes <= bytes.size() &&
                      record_size(header.payload_bytes) <= bytes.size();
    return fits ? RecordStatus::good : RecordStatus::bad_size;
}

/// Reads the record that a file of the cache starts with, and gives the bytes that follow it.
RecordStatus read_first_record(const fs::path& path, auto& value, Blob& rest) {
    // Opening a pipe would wait.
    if (std::error_code error; !platform::status_of(path, error).is_file) return RecordStatus::absent;
    // Even a small file is mapped, since records must be aligned.
    const Result<Blob> file = guarded({}, [&] { return read_or_map(path, 1); });
    if (!file) return RecordStatus::absent;
    RecordHeader header;
    RecordStatus status = read_header(file->bytes(), header);
    if (status != RecordStatus::good) return status;
    const std::size_t size = to_size(record_size(header.payload_bytes));
    VerifiedPayload payload;
    status = verify_record(file->share(file->bytes().first(size)), {file_id(path)}, payload);
    if (status != RecordStatus::good) return status;
    rest = file->share(file->bytes().subspan(size));
    RecordReader reader(payload.content);
    reader.get(value);
    return reader.is_whole() ? RecordStatus::good : RecordStatus::invalid;
}

}  // namespace

Hash128 file_id(const fs::path& path) {
    return fast_hash(as_bytes(platform::to_utf8(path.filename())));
}

RecordStatus verify_record(const Blob& record, const RecordKey& expected, VerifiedPayload& payload) {
    RecordHeader header;
    if (const RecordStatus status = read_header(record.bytes(), header); status != RecordStatus::good)
        return status;
    if (header.key.id != expected.id) return RecordStatus::misplaced;
    if (header.key != expected) return RecordStatus::outdated;
    const Bytes whole = record.bytes().subspan(sizeof header, to_size(header.payload_bytes));
    const Bytes tail = record.bytes().subspan(sizeof header + whole.size());
    if (!std::ranges::equal(tail, tail_after(whole.size()))) return RecordStatus::bad_size;
    const Bytes content = whole.first(to_size(header.content_bytes));
    const Bytes label = whole.subspan(content.size());
    const Hash128 content_hash = fast_hash(content);
    if (hash_of_both(content_hash, fast_hash(label)) != header.payload_hash)
        return RecordStatus::bad_checksum;
    payload = {record.share(content), content_hash, record.share(label)};
    return RecordStatus::good;
}

RecordLabel label_of(const Blob& record) {
    RecordLabel label;
    if (record.size() < sizeof(RecordHeader)) return label;
    const Bytes payload = record.bytes().subspan(sizeof(RecordHeader));
    const std::uint64_t start = load_unaligned<RecordHeader>(record.bytes().data()).content_bytes;
    if (start <= payload.size()) RecordReader(record.share(payload.subspan(to_size(start)))).get(label);
    return label;
}

void write_record(OutputFile& file, const RecordKey& key, const NewPayload& payload) {
    const std::array parts{payload.content.pieces(), payload.label.pieces()};
    RecordHeader header{.key = key,
                        .payload_bytes = payload.size(),
                        .content_bytes = payload.content.size(),
                        .payload_hash = hash_of_both(fast_hash(parts[0]), fast_hash(parts[1]))};
    header.header_hash = hash_of(header);
    file.write_buffered(bytes_of(header));
    for (const std::vector<Bytes>& pieces : parts) {
        for (const Bytes piece : pieces) file.write_buffered(piece);
    }
    file.write_buffered(tail_after(payload.size()));
}

RecordStatus read_manifest(const fs::path& path, Manifest& manifest) {
    Manifest read;
    Blob rest;
    if (const RecordStatus status = read_first_record(path, read, rest); status != RecordStatus::good)
        return status;
    if (rest.size() != 0) return RecordStatus::bad_size;
    if (!std::ranges::is_sorted(read.entries, {}, &ManifestEntry::priority)) return RecordStatus::invalid;
    manifest = std::move(read);
    return RecordStatus::good;
}

void write_manifest(const fs::path& path, const Manifest& manifest) {
    NewPayload payload;
    payload.content.put(manifest);
    OutputFile file(path, true);
    write_record(file, {file_id(path)}, payload);
    file.commit();
}

RecordStatus read_pack(const fs::path& path, Pack& pack) {
    Pack read;
    const RecordStatus status = read_first_record(path, read.directory, read.records);
    if (status != RecordStatus::good) return status;
    const std::size_t size = read.records.size();
    const auto lies_within = [&](const Slot& slot) {
        return slot.offset % record_alignment == 0 && slot.offset <= size && slot.size <= size - slot.offset;
    };
    if (read.directory.record_bytes != size) return RecordStatus::bad_size;
    if (!std::ranges::all_of(read.directory.slots, lies_within) ||
        !std::ranges::is_sorted(read.directory.slots, {}, &Slot::key))
        return RecordStatus::invalid;
    pack = std::move(read);
    return RecordStatus::good;
}

std::uint64_t PackEntry::size() const {
    return is_new() ? record_size(std::get<NewPayload>(content).size()) : std::get<Blob>(content).size();
}

std::uint64_t directory_bytes(const LoadDescription& load, std::size_t count) {
    RecordWriter description;
    description.put(load);
    return record_size(record_alignment + description.size() + count * sizeof(Slot));
}

void write_pack(OutputFile& file, const LoadDescription& load, std::span<const PackEntry> entries,
                const std::function<bool()>& goes_on) {
    std::vector<Slot> slots;
    std::uint64_t total = 0;
    for (const PackEntry& entry : entries) {
        slots.push_back({entry.key, total, entry.size()});
        total += entry.size();
    }
    std::ranges::sort(slots, {}, &Slot::key);
    const PackDirectory directory{load, total, std::move(slots)};
    NewPayload head;
    head.content.put(directory);

    file.reserve(record_size(head.size()) + total);
    write_record(file, {file_id(file.path())}, head);
    for (const PackEntry& entry : entries) {
        if (!goes_on()) fail(ErrorCode::cancelled, {}, "cancelled");
        entry.is_new() ? write_record(file, entry.key, std::get<NewPayload>(entry.content))
                       : file.write_buffered(std::get<Blob>(entry.content).bytes());
    }
}

}  // namespace urtext::level
