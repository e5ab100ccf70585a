#include <libdeflate.h>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/utf8.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext {
namespace {

using Buffer = std::vector<std::uint8_t>;

constexpr int zip_version = 20;
// Info-ZIP's unzip takes the names in an archive from MS-DOS for code page 437, whatever their flag says.
constexpr int made_on_unix = 3 << 8;
constexpr std::uint32_t readable_file = 0100644U << 16;

template <class Field>
void put_field(Buffer& buffer, std::uint64_t value) {
    if (value > std::numeric_limits<Field>::max())
        fail(ErrorCode::limit, {},
             "the archive would have over 65,535 files or 4 GiB, which the engines cannot read");
    for (std::size_t i = 0; i < sizeof(Field); ++i)
        buffer.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

void put_bytes(Buffer& buffer, Bytes bytes) {
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
}

/// Empty if that saves nothing.
Buffer compressed(Bytes content) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    Buffer packed(content.size());
    packed.resize(content.empty()
                      ? 0
                      : libdeflate_deflate_compress(compressor.get(), content.data(), content.size(),
                                                    packed.data(), packed.size()));
    return packed;
}

/// What a member's own header and its entry in the directory have in common.
Buffer shared_fields(const std::string& name, Bytes content, const Buffer& packed) {
    constexpr int first_day_of_1980 = 0x21;
    // Without this flag, other programs read a name in code page 437.
    constexpr int utf8_flag = 1 << 11;
    const bool is_ascii = std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
    const int flags = !is_ascii && to_utf8(name) == name ? utf8_flag : 0;
    Buffer fields;
    for (const int value : {zip_version, flags, packed.empty() ? 0 : 8, 0, first_day_of_1980})
        put_field<std::uint16_t>(fields, value);
    put_field<std::uint32_t>(fields, crc32(content));
    put_field<std::uint32_t>(fields, packed.empty() ? content.size() : packed.size());
    put_field<std::uint32_t>(fields, content.size());
    put_field<std::uint16_t>(fields, name.size());
    put_field<std::uint16_t>(fields, 0);
    return fields;
}

}  // namespace

Result<Blob> pack_files(std::span<const FoundFile> files) {
    return guarded({}, [&] {
        Buffer archive;
        Buffer directory;
        for (const FoundFile& file : files) {
            const Blob content = unwrap(read_file(file));
            const Buffer packed = compressed(content.bytes());
            const Buffer fields = shared_fields(file.name, content.bytes(), packed);
            put_bytes(directory, as_bytes("PK\1\2"));
            put_field<std::uint16_t>(directory, made_on_unix | zip_version);
            put_bytes(directory, fields);
            directory.resize(directory.size() + 6);  // No comment, one disk, and no claim to be text.
            put_field<std::uint32_t>(directory, readable_file);
            put_field<std::uint32_t>(directory, archive.size());
            put_bytes(directory, as_bytes(file.name));
            for (const Bytes part : {as_bytes("PK\3\4"), Bytes(fields), as_bytes(file.name),
                                     packed.empty() ? content.bytes() : packed})
                put_bytes(archive, part);
        }
        const std::size_t start = archive.size();
        put_bytes(archive, directory);
        put_bytes(archive, as_bytes("PK\5\6"));
        for (const std::size_t value : {std::size_t{0}, std::size_t{0}, files.size(), files.size()})
            put_field<std::uint16_t>(archive, value);
        put_field<std::uint32_t>(archive, directory.size());
        put_field<std::uint32_t>(archive, start);
        put_field<std::uint16_t>(archive, 0);
        return Blob(std::move(archive));
    });
}

}  // namespace urtext
