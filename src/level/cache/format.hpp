// The cache's files. A record is a header, a payload, zeros, and an end marker, and its size is a multiple of
// record_alignment. KEY.manifest is one record. KEY.pack is a record with the directory, then one for each
// asset that some load was the first to parse. Files appear by rename and never change, so any number of
// processes may share them. None is synced: the checksums make a torn file a miss.
#pragma once

#include <functional>
#include <variant>

#include "core/fast_hash.hpp"
#include "core/sizes.hpp"
#include "files/output_file.hpp"
#include "level/cache/folder.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

using detail::record_alignment;
using detail::RecordReader;
using detail::RecordWriter;

/// Of the sources that this library was built from, since any change to them may change a result.
extern const std::uint64_t build_hash;

/// All that an asset depends on. No level or role is a part of it.
struct RecordKey {
    Hash128 id{};  ///< What the payload is: from asset_id() or file_id().
    Hash128 settings{};
    Hash128 source{};           ///< The hash of the content that it was made from.
    std::uint64_t version = 0;  ///< Of its owner.
    std::uint64_t answers = 0;  ///< The hash of RecordLabel::inputs.

    friend auto operator<=>(const RecordKey&, const RecordKey&) = default;
};

/// What a parser asked its owner, and was told. Its record is used only while the answer stays the same.
struct ParserInput {
    std::string question;
    std::string answer;
};

/// What follows an asset in its payload: its key in words.
struct RecordLabel {
    std::string kind, name, settings, host_settings;
    std::vector<ParserInput> inputs;
};

struct RecordHeader {
    std::array<char, 8> magic{'U', 'R', 'T', 'E', 'X', 'T', 'L', 'C'};
    std::uint64_t build_hash = level::build_hash;
    RecordKey key;
    std::uint64_t payload_bytes = 0;
    std::uint64_t content_bytes = 0;  ///< The rest of the payload is the label.
    Hash128 payload_hash{};           ///< Of the hashes of those two.
    Hash128 header_hash{};            ///< Of all the above.
};
static_assert(detail::Plain<RecordHeader> && sizeof(RecordHeader) % record_alignment == 0);

enum class RecordStatus {
    good,
    absent,    ///< Its file cannot be opened.
    outdated,  ///< Intact, but of another build or version.
    // The rest are corrupt.
    bad_header,
    bad_size,
    bad_checksum,
    misplaced,  ///< It is another asset's or another file's.
    invalid,    ///< Its checksum fits, but no parser gives such content.
};

constexpr bool is_corrupt(RecordStatus status) {
    return status > RecordStatus::outdated;
}

/// The id of a manifest or of a pack's directory. It ties the file to its name.
Hash128 file_id(const std::filesystem::path& path);

struct VerifiedPayload {
    Blob content;
    Hash128 content_hash{};
    Blob label;
};

/// Checks that `record` is exactly one record with that key, and if so gives its payload.
RecordStatus verify_record(const Blob& record, const RecordKey& expected, VerifiedPayload& payload);

/// Reads it from a record that need not be verified, for people.
RecordLabel label_of(const Blob& record);

struct NewPayload {
    RecordWriter content;
    RecordWriter label = {};  ///< Only an asset has one.

    std::uint64_t size() const { return content.size() + label.size(); }
};

void write_record(OutputFile& file, const RecordKey& key, const NewPayload& payload);

struct ManifestEntry {
    std::string name;  ///< As it was requested.
    std::string kind;
    Hash128 id{};  ///< Of its record, whether or not it has one.
    Priority priority = Priority::normal;
    std::uint64_t uses = 0;
    std::uint64_t size = 0;
    Stamp stamp;
    std::optional<Hash128> hash;  ///< Of its content, if the stamp was old enough to show any later change.
    bool is_cacheable = false;
    std::optional<Hash128> pack;  ///< That has its record.

    friend bool operator==(const ManifestEntry&, const ManifestEntry&) = default;
};

/// The files that an earlier load of a level opened. It is only a hint: the search path is always asked anew.
struct Manifest {
    LoadDescription load;
    std::vector<ManifestEntry> entries;  ///< By priority, then by first use.

    friend bool operator==(const Manifest&, const Manifest&) = default;
};

/// Sets `manifest` only if the status is good.
RecordStatus read_manifest(const std::filesystem::path& path, Manifest& manifest);
/// Throws a Failure.
void write_manifest(const std::filesystem::path& path, const Manifest& manifest);

struct PackDirectory {
    struct Slot {
        RecordKey key;
        std::uint64_t offset = 0;  ///< From the end of the directory's record.
        std::uint64_t size = 0;
    };

    LoadDescription load;  ///< The one that wrote it.
    std::uint64_t record_bytes = 0;
    Array<Slot> slots;  ///< Sorted by key.
};

struct Pack {
    PackDirectory directory;
    Blob records;

    /// Not yet verified.
    Blob record(const PackDirectory::Slot& slot) const {
        return records.share(records.bytes().subspan(to_size(slot.offset), to_size(slot.size)));
    }
};

/// Verifies only the directory, and sets `pack` only if that is good.
RecordStatus read_pack(const std::filesystem::path& path, Pack& pack);

struct PackEntry {
    RecordKey key;
    std::variant<NewPayload, Blob> content;  ///< A blob is a whole record from another pack.

    bool is_new() const { return std::holds_alternative<NewPayload>(content); }
    std::uint64_t size() const;
};

/// The most that a pack's directory takes, with `count` records.
std::uint64_t directory_bytes(const LoadDescription& load, std::size_t count);

/// Keys must differ. Throws a Failure, also when `goes_on` returns false. The caller commits the file.
void write_pack(OutputFile& file, const LoadDescription& load, std::span<const PackEntry> entries,
                const std::function<bool()>& goes_on);

}  // namespace urtext::level
