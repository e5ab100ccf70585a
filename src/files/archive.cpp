#include "urtext/files/archive.hpp"

#include <libdeflate.h>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/limits.hpp"
#include "core/prefault.hpp"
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
    std::shared_ptr<void> buffer(operator new(size), [](void* start) { operator delete(start); });
    prefault(buffer.get(), size);
    const libdeflate_result outcome = libdeflate_deflate_decompress(
        decompressor.get(), packed.data(), packed.size(), buffer.get(), size, nullptr);
    if (outcome == LIBDEFLATE_BAD_DATA) malformed(place, "the deflated data is damaged");
    if (outcome != LIBDEFLATE_SUCCESS) {
        malformed(place, "size: expected {} bytes, but the data inflates to {}", size,
                  outcome == LIBDEFLATE_SHORT_OUTPUT ? "fewer" : "more");
    }
    const Bytes bytes(static_cast<const std::uint8_t*>(buffer.get()), size);
    return {bytes, std::move(buffer)};
}

}  // namespace

Archive::Archive(Blob content, std::string name, Array<Member> members)
    : content_(std::move(content)), name_(std::move(name)), members_(std::move(members)) {}

Result<Archive> Archive::open(const std::filesystem::path& path) {
    return read_file(path).and_then(
        [&](Blob content) { return parse(std::move(content), platform::to_utf8(path)); });
}

Result<Archive> Archive::parse(Blob content, std::string name) {
    return guarded(name, [&] {
        const auto whole = std::make_shared<const std::pair<Blob, std::vector<Member>>>(
            content, read_zip_directory(content.bytes()));
        return Archive(std::move(content), name, {whole->second, whole});
    });
}

Result<Bytes> Archive::stored_bytes(const Member& member) const {
    return guarded(name_, [&] { return packed_bytes(content_.bytes(), member); });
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
        const Bytes packed = packed_bytes(content_.bytes(), member);
        const bool verbatim = member.method == stored || (packed.empty() && member.size == 0);
        if (verbatim && packed.size() != member.size) {
            malformed(place, "stored size: found {}, expected {}", packed.size(), member.size);
        }
        Blob content = verbatim ? content_.share(packed) : inflate(packed, member.size, place);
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
