#include "files/zip_directory.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/foreign_files.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"

namespace urtext {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

constexpr U32 local_signature = 0x04034b50;
constexpr U32 entry_signature = 0x02014b50;
constexpr U32 end_signature = 0x06054b50;
constexpr U32 end64_signature = 0x06064b50;
constexpr U32 locator64_signature = 0x07064b50;
constexpr std::size_t local_size = 30;
constexpr std::size_t entry_size = 46;
constexpr std::size_t end_size = 22;
constexpr std::size_t end64_size = 56;
constexpr std::size_t locator64_size = 20;
constexpr std::size_t longest_comment = 0xffff;

struct Directory {
    U64 entries = 0, entries_here = 0;
    U64 size = 0;
    U64 offset = 0;
    U64 end_record = 0;  // Where the record that says so lies; the directory ends there.
    bool split = false;
    bool zip64 = false;
};

/// Reads up to `most` bytes of the archive, and keeps them alive.
class Part : private Blob, public Reader {
public:
    Part(const PartedFile& zip, U64 position, U64 most, std::string_view what)
        : Blob(read_part(zip, position, most, what)), Reader(bytes(), position) {}

    const Blob& content() const { return *this; }

private:
    static Blob read_part(const PartedFile& zip, U64 position, U64 most, std::string_view what) {
        if (position > zip.size) refuse_start(zip.size, position, what);
        return unwrap(zip.read(position, to_size(std::min(most, zip.size - position))));
    }
};

bool starts_with(Bytes bytes, U32 signature) {
    return bytes.size() >= 4 && load_unaligned<U32>(bytes.data()) == signature;
}

bool signature_at(const PartedFile& zip, U64 position, U32 signature) {
    return position < zip.size && starts_with(Part(zip, position, 4, "a record").rest(), signature);
}

void expect_signature(Reader& reader, U32 expected, std::string_view record) {
    const U64 offset = reader.offset();
    const auto found = reader.read<U32>(record);
    if (found != expected) {
        malformed(at_byte(offset), "{}: found the signature {:#010x}, expected {:#010x}", record, found,
                  expected);
    }
}

Directory read_end_record(Reader end) {
    Directory directory{.end_record = end.offset()};
    end.take(4, "signature");
    directory.split = end.read<U32>("disk numbers") != 0;
    directory.entries_here = end.read<U16>("entries on this disk");
    directory.entries = end.read<U16>("entry count");
    directory.size = end.read<U32>("directory size");
    directory.offset = end.read<U32>("directory offset");
    return directory;
}

Directory read_end_record64(const PartedFile& zip, U64 locator) {
    U64 position = Part(zip, locator + 8, 8, "the zip64 locator").read<U64>("zip64 end record's offset");
    // With data in front of the archive the stated position is off; the record normally precedes its locator.
    if (!signature_at(zip, position, end64_signature) && locator >= end64_size)
        position = locator - end64_size;
    Part end(zip, position, end64_size, "the zip64 end record");
    expect_signature(end, end64_signature, "zip64 end record");
    end.take(12, "zip64 record size and versions");
    Directory directory{.end_record = position, .zip64 = true};
    directory.split = end.read<U64>("disk numbers") != 0;
    end.take(8, "entries on this disk");
    directory.entries = end.read<U64>("entry count");
    directory.size = end.read<U64>("directory size");
    directory.offset = end.read<U64>("directory offset");
    return directory;
}

Directory find_directory(const PartedFile& zip) {
    const U64 tail_size = std::min<U64>(zip.size, end_size + longest_comment);
    const Part tail(zip, zip.size - tail_size, tail_size, "the end record");
    // The engines take a record that is cut within its last field, the length of the comment.
    for (std::size_t back = end_size - 2; back <= tail_size; ++back) {
        if (!starts_with(tail.rest().last(back), end_signature)) continue;
        const U64 position = zip.size - back;
        const bool zip64 =
            position >= locator64_size && signature_at(zip, position - locator64_size, locator64_signature);
        return zip64 ? read_end_record64(zip, position - locator64_size)
                     : read_end_record(Reader(tail.rest().last(back), position));
    }
    constexpr U64 enough_to_recognise = 1 << 20;
    const Part start(zip, 0, enough_to_recognise, "the start");
    refuse_misnamed(start.rest(), {}, "a zip archive");
    malformed(at_byte(zip.size), "found no end-of-directory record: {}",
              starts_with(start.rest(), local_signature) ? "the archive is cut short"
                                                         : "this is not a zip archive");
}

// A 32-bit field that is all ones has its real value in the zip64 extra field.
void apply_zip64_fields(Reader extra, Archive::Member& member) {
    constexpr U16 zip64_id = 1;
    while (extra.remaining() >= 4) {
        const auto id = extra.read<U16>("extra field id");
        const auto size = extra.read<U16>("extra field size");
        // Some writers leave other extra fields cut short, which the engines never look at.
        Reader field = extra.section(std::min<U64>(size, extra.remaining()), "extra field");
        if (id != zip64_id) continue;
        for (U64* value : {&member.size, &member.packed_size, &member.header_offset}) {
            if (*value == 0xffffffff) *value = field.read<U64>("zip64 size or offset");
        }
        return;
    }
}

Archive::Member read_entry(Reader& directory) {
    Archive::Member member;
    expect_signature(directory, entry_signature, "directory entry");
    directory.take(4, "versions");
    member.encrypted = (directory.read<U16>("flags") & 1) != 0;
    member.method = directory.read<U16>("compression method");
    directory.take(4, "time");
    member.crc32 = directory.read<U32>("CRC");
    member.packed_size = directory.read<U32>("packed size");
    member.size = directory.read<U32>("size");
    const auto name_length = directory.read<U16>("name length");
    const auto extra_length = directory.read<U16>("extra length");
    const auto comment_length = directory.read<U16>("comment length");
    directory.take(8, "attributes");
    member.header_offset = directory.read<U32>("header offset");
    member.name = as_text(directory.take(name_length, "member name"));
    apply_zip64_fields(directory.section(extra_length, "extra fields"), member);
    directory.take(comment_length, "member comment");
    return member;
}

}  // namespace

Array<Archive::Member> read_zip_directory(const PartedFile& zip) {
    const Directory directory = find_directory(zip);
    const Place place = at_byte(directory.end_record);
    if (directory.split) fail(ErrorCode::unsupported, place, "the archive is one part of a split zip");
    if (directory.size > directory.end_record || directory.offset > directory.end_record - directory.size) {
        malformed(place, "directory: found {} bytes at offset {}, expected it to end before this record",
                  directory.size, directory.offset);
    }
    if (directory.entries > directory.size / entry_size) {
        malformed(place, "entry count: found {}, but a directory of {} bytes holds at most {}",
                  directory.entries, directory.size, directory.size / entry_size);
    }
    // Offsets do not count what stands in front of the archive, such as a self-extractor.
    const U64 prefix = directory.end_record - directory.size - directory.offset;
    Part reader(zip, prefix + directory.offset, directory.size, "the directory");

    // The names point into the directory.
    const auto whole = std::make_shared<std::pair<Blob, std::vector<Archive::Member>>>();
    auto& [content, members] = *whole;
    content = reader.content();
    members.reserve(to_size(directory.entries));
    // Writers without zip64 let the count wrap at 65,536 entries, so the directory's own end counts too.
    while (members.size() < directory.entries || starts_with(reader.rest(), entry_signature)) {
        members.push_back(read_entry(reader));
        members.back().header_offset += prefix;
    }
    return {members, whole};
}

std::optional<std::uint64_t> members_without_zip64(const PartedFile& zip) {
    const Directory directory = find_directory(zip);
    if (directory.zip64) return std::nullopt;
    return directory.entries_here == directory.entries ? directory.entries : 0;
}

std::string_view field_unlike_directory(const PartedFile& zip, const Archive::Member& member) {
    constexpr U16 sizes_follow_data = 8;
    Part local(zip, member.header_offset, local_size, "the member's header");
    expect_signature(local, local_signature, "member header");
    local.take(2, "version");
    const bool has_sizes = (local.read<U16>("flags") & sizes_follow_data) == 0;
    if (local.read<U16>("compression method") != member.method) return "compression method";
    local.take(4, "time");
    const auto [crc, packed_size, size] = local.read<std::array<U32, 3>>("CRC and sizes");
    if (has_sizes && crc != member.crc32) return "CRC";
    if (has_sizes && (packed_size != member.packed_size || size != member.size)) return "size";
    return local.read<U16>("name length") != member.name.size() ? "name" : "";
}

Blob packed_bytes(const PartedFile& zip, const Archive::Member& member) {
    Part local(zip, member.header_offset, local_size, "the member's header");
    expect_signature(local, local_signature, "member header");
    local.take(22, "member header");
    const auto name_length = local.read<U16>("name length");
    const auto extra_length = local.read<U16>("extra length");
    U64 position = local.offset();
    for (const auto& [count, field] :
         {std::pair(U64{name_length} + extra_length, "member name and extra fields"),
          std::pair(member.packed_size, "member data")}) {
        if (count > zip.size - position) refuse_overrun(position, count, 1, zip.size - position, field);
        position += count;
    }
    return unwrap(zip.read(position - member.packed_size, to_size(member.packed_size)));
}

}  // namespace urtext
