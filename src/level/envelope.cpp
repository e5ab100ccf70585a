#include "level/envelope.hpp"

#include <algorithm>

#include "core/reader.hpp"

namespace urtext::level {
namespace {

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

Bytes bytes_of(const EnvelopeHeader& header) {
    return {reinterpret_cast<const std::uint8_t*>(&header), sizeof header};
}

Hash128 hash_of(const EnvelopeHeader& header) {
    return fast_hash(bytes_of(header).first(offsetof(EnvelopeHeader, header_hash)));
}

}  // namespace

std::uint64_t envelope_bytes(std::uint64_t payload_bytes) {
    return sizeof(EnvelopeHeader) + payload_bytes + tail_after(payload_bytes).size();
}

Sealed::Sealed(const Label& label, const RecordWriter& payload)
    : header_{.label = label, .payload_bytes = payload.size()}, pieces_(payload.pieces()) {
    header_.payload_hash = fast_hash(pieces_);
    header_.header_hash = hash_of(header_);
    pieces_.insert(pieces_.begin(), bytes_of(header_));
    pieces_.push_back(tail_after(payload.size()));
}

Verdict read_header(Bytes bytes, EnvelopeHeader& header) {
    if (bytes.size() < sizeof header) return Verdict::corrupt;
    header = load_unaligned<EnvelopeHeader>(bytes.data());
    if (header.magic != EnvelopeHeader().magic || header.header_hash != hash_of(header))
        return Verdict::corrupt;
    if (header.producer != producer) return Verdict::outdated;
    const bool fits =
        header.payload_bytes <= bytes.size() && envelope_bytes(header.payload_bytes) <= bytes.size();
    return fits ? Verdict::good : Verdict::corrupt;
}

Verdict unseal(const Blob& envelope, const Label& expected, Blob& payload) {
    EnvelopeHeader header;
    if (const Verdict verdict = read_header(envelope.bytes(), header); verdict != Verdict::good)
        return verdict;
    if (header.label.key != expected.key) return Verdict::corrupt;
    if (header.label.version != expected.version || header.label.source != expected.source)
        return Verdict::outdated;
    const Bytes content = envelope.bytes().subspan(sizeof header, header.payload_bytes);
    if (!std::ranges::equal(envelope.bytes().subspan(sizeof header + content.size()),
                            tail_after(content.size())) ||
        fast_hash(content) != header.payload_hash)
        return Verdict::corrupt;
    payload = envelope.share(content);
    return Verdict::good;
}

}  // namespace urtext::level
