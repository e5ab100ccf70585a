// The cache's files. A record is a header, a payload, zeros, and an end marker, and its size is a multiple of
// record_alignment. KEY.manifest is one record. KEY.pack is a record with the directory, then one for each
// asset of a level. Files appear by rename and never change, so any number of processes may share them. None
// is synced: the checksums make a torn file a miss.
#pragma once

#include <functional>
#include <variant>

#include "core/fast_hash.hpp"
#include "files/output_file.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

using detail::record_alignment;
using detail::RecordReader;
using detail::RecordWriter;

/// Of the sources that this library was built from, since any change to them may change a result.
extern const std::uint64_t build_hash;

struct RecordKey {
    Hash128 id{};               ///< What the payload is: from asset_id() or file_id().
    Hash128 source{};           ///< The hash of the content that it was made from.
    std::uint64_t version = 0;  ///< Of its owner.
};

struct RecordHeader {
    std::array<char, 8> magic{'U', 'R', 'T', 'E', 'X', 'T', 'L', 'C'};
    std::uint64_t build_hash = level::build_hash;
    RecordKey key;
    std::uint64_t payload_bytes = 0;
    Hash128 payload_hash{};
    std::array<std::uint64_t, 4> unused{};
    Hash128 header_hash{};  ///< Of all the above.
};
static_assert(detail::Plain<RecordHeader> && sizeof(RecordHeader) % record_alignment == 0);

enum class RecordStatus {
    good,
    absent,    ///< Its file cannot be opened.
    outdated,  ///< Intact, but of another version or made from other content.
    corrupt,
};

/// The id of a manifest or of a pack's directory. It ties the file to its name.
Hash128 file_id(const std::filesystem::path& path);

/// Checks that `record` is exactly one record with that key, and if so gives its payload.
RecordStatus verify_record(const Blob& record, const RecordKey& expected, Blob& payload);

void write_record(OutputFile& file, const RecordKey& key, const RecordWriter& payload);

struct ManifestEntry {
    std::string name;  ///< As it was requested.
    std::string kind;
    Hash128 id{};  ///< Of its record, whether or not it has one.
    Priority priority = Priority::normal;
    std::uint64_t uses = 0;
    std::uint64_t size = 0;
    Stamp stamp;
    std::optional<Hash128> hash;  ///< Of its content, if the stamp was old enough to show any later change.

    friend bool operator==(const ManifestEntry&, const ManifestEntry&) = default;
};

/// The files that an earlier load of a level opened. It is only a hint: the search path is always asked anew.
struct Manifest {
    std::string level;
    std::vector<ManifestEntry> entries;  ///< By priority, then by first use.

    friend bool operator==(const Manifest&, const Manifest&) = default;
};

/// Sets `manifest` only if the status is good.
RecordStatus read_manifest(const std::filesystem::path& path, Manifest& manifest);
/// Throws a Failure.
void write_manifest(const std::filesystem::path& path, const Manifest& manifest);

struct PackDirectory {
    struct Slot {
        Hash128 id{};
        std::uint64_t offset = 0;  ///< From the end of the directory's record.
        std::uint64_t size = 0;
    };

    std::string level;
    std::uint64_t record_bytes = 0;
    Array<Slot> slots;  ///< Sorted by id.
};

struct Pack {
    PackDirectory directory;
    Blob records;

    /// The record, not yet verified.
    std::optional<Blob> find(const Hash128& id) const;
};

/// Verifies only the directory, and sets `pack` only if that is good.
RecordStatus read_pack(const std::filesystem::path& path, Pack& pack);

struct PackEntry {
    RecordKey key;
    std::variant<RecordWriter, Blob> content;  ///< A new payload, or a whole record from the last pack.

    bool is_new() const { return std::holds_alternative<RecordWriter>(content); }
    std::uint64_t size() const;
};

/// The most that a pack's directory takes, with `count` records.
std::uint64_t directory_bytes(std::string_view level, std::size_t count);

/// Ids must differ. Throws a Failure, also when `goes_on` returns false. The caller commits the file.
void write_pack(OutputFile& file, std::string_view level, std::span<const PackEntry> entries,
                const std::function<bool()>& goes_on);

}  // namespace urtext::level
