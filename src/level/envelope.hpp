// What surrounds each record, a pack's directory and a manifest: a header, the payload, zeros up to a
// multiple of record_alignment, of which the last eight are an end marker.
#pragma once

#include <vector>

#include "core/fast_hash.hpp"
#include "level/record.hpp"

namespace urtext::level {

/// Tells the sources that this library was built from, since any change to them may change a result.
extern const std::uint64_t producer;

struct Label {
    Hash128 key{};              ///< What the payload is: its kind, name and settings.
    Hash128 source{};           ///< The content that it was made from.
    std::uint64_t version = 0;  ///< Of its owner.
};

struct EnvelopeHeader {
    std::array<char, 8> magic{'U', 'R', 'T', 'E', 'X', 'T', 'L', 'C'};
    std::uint64_t producer = level::producer;
    Label label;
    std::uint64_t payload_bytes = 0;
    Hash128 payload_hash{};
    std::array<std::uint64_t, 4> unused{};
    Hash128 header_hash{};  ///< Of all the above.
};
static_assert(Plain<EnvelopeHeader> && sizeof(EnvelopeHeader) % record_alignment == 0);

std::uint64_t envelope_bytes(std::uint64_t payload_bytes);

/// The pieces of an envelope, which point into this and into `payload`.
class Sealed {
public:
    Sealed(const Label& label, const RecordWriter& payload);
    Sealed(const Sealed&) = delete;
    Sealed& operator=(const Sealed&) = delete;

    std::span<const Bytes> pieces() const { return pieces_; }

private:
    EnvelopeHeader header_;
    std::vector<Bytes> pieces_;
};

enum class Verdict {
    good,
    outdated,  ///< Sound, but of another version or made from something else.
    corrupt,
};

/// Of the envelope that `bytes` start with. Only the header is checked.
Verdict read_header(Bytes bytes, EnvelopeHeader& header);

/// `envelope` must be one whole, with just that label.
Verdict unseal(const Blob& envelope, const Label& expected, Blob& payload);

}  // namespace urtext::level
