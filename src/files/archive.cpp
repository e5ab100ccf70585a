#include "urtext/files/archive.hpp"

#include <libdeflate.h>

#include "core/array_builder.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/prefault.hpp"
#include "core/sizes.hpp"
#include "files/zip_directory.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {
namespace {

constexpr std::uint16_t stored = 0;
constexpr std::uint16_t deflated = 8;
// Deflate's best case is 258 bytes from two bits.
constexpr std::uint64_t greatest_expansion = 1032;

Blob inflate(Bytes packed, std::uint64_t size, const Place& place) {
    if (size / greatest_expansion > packed.size()) {
        malformed(place, "size: found {}, which {} deflated bytes cannot give", size, packed.size());
    }
    if (size > limits::buffered_bytes) {
        fail(ErrorCode::limit, place, "size: found {}, the limit is {}", size, limits::buffered_bytes);
    }
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    auto [content, room] = uninitialised_blob(to_size(size));
    prefault(room.data(), room.size());
    const libdeflate_result outcome = libdeflate_deflate_decompress(
        decompressor.get(), packed.data(), packed.size(), room.data(), room.size(), nullptr);
    if (outcome == LIBDEFLATE_BAD_DATA) malformed(place, "the deflated data is damaged");
    if (outcome != LIBDEFLATE_SUCCESS) {
        malformed(place, "size: expected {} bytes, but the data inflates to {}", size,
                  outcome == LIBDEFLATE_SHORT_OUTPUT ? "fewer" : "more");
    }
    return std::move(content);
}

}  // namespace

PartedFile PartedFile::of(Blob whole) {
    const std::uint64_t size = whole.size();
    return {size, [whole = std::move(whole)](std::uint64_t offset, std::size_t count) -> Result<Blob> {
                return whole.share(whole.bytes().subspan(to_size(offset), count));
            }};
}

Archive::Archive(PartedFile file, std::string name, Array<Member> members)
    : file_(std::move(file)), name_(std::move(name)), members_(std::move(members)) {}

Result<Archive> Archive::open(const std::filesystem::path& path) {
    return read_file(path).and_then(
        [&](Blob content) { return parse(std::move(content), platform::to_utf8(path)); });
}

Result<Archive> Archive::parse(Blob content, std::string name) {
    return guarded(name, [&] { return unwrap(parse(PartedFile::of(std::move(content)), name)); });
}

Result<Archive> Archive::parse(PartedFile file, std::string name) {
    return guarded(name, [&] { return Archive(file, name, read_zip_directory(file)); });
}

Result<Blob> Archive::stored_bytes(const Member& member) const {
    return guarded(name_, [&] { return packed_bytes(file_, member); });
}

Result<Blob> Archive::read(const Member& member) const {
    return read(member, nullptr);
}

Result<Blob> Archive::read(const Member& member, Warnings* faults) const {
    const std::string file = fmt::format("{}({})", name_, member.name);
    return guarded(file, [&] {
        const Place place = at_byte(member.header_offset);
        // The engines' own unzip refuses these too.
        if (member.encrypted)
            fail(ErrorCode::unsupported, Code::broken_file, place, "the member is encrypted");
        if (member.method != stored && member.method != deflated) {
            fail(ErrorCode::unsupported, Code::broken_file, place,
                 "compression method: found {}, expected 0 (stored) or 8 (deflate)", member.method);
        }
        const Blob packed = packed_bytes(file_, member);
        const bool verbatim = member.method == stored || (packed.size() == 0 && member.size == 0);
        if (verbatim && packed.size() != member.size) {
            malformed(place, "stored size: found {}, expected {}", packed.size(), member.size);
        }
        Blob content = verbatim ? packed : inflate(packed.bytes(), member.size, place);
        if (const std::uint32_t found = crc32(content.bytes()); found != member.crc32) {
            const std::string fault = fmt::format(
                "CRC-32: found {:08x}, expected {:08x}; the archive is damaged", found, member.crc32);
            if (faults == nullptr) malformed(place, "{}", fault);
            faults->push_back({Place{file, place.offset}, fault + ", which the engine does not notice",
                               Code::flawed_file, std::string(member.name)});
        }
        return content;
    });
}

}  // namespace urtext
