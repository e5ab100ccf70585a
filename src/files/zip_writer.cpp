#include <libdeflate.h>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/utf8.hpp"
#include "core/writer.hpp"
#include "urtext/files/search_path.hpp"

namespace urtext {
namespace {

using Buffer = std::vector<std::uint8_t>;

constexpr int zip_version = 20;
// Info-ZIP's unzip takes the names in an archive from MS-DOS for code page 437, whatever their flag says.
constexpr int made_on_unix = 3 << 8;
constexpr std::uint32_t readable_file = 0100644U << 16;

template <class Field>
Field zip_field(std::uint64_t value) {
    if (value > std::numeric_limits<Field>::max())
        fail(ErrorCode::limit, {},
             "the archive would have over 65,535 files or 4 GiB, which the engines cannot read");
    return static_cast<Field>(value);
}

constexpr auto zip_u16 = zip_field<std::uint16_t>;
constexpr auto zip_u32 = zip_field<std::uint32_t>;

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
    Writer fields;
    for (const int value : {zip_version, flags, packed.empty() ? 0 : 8, 0, first_day_of_1980})
        fields.write(zip_u16(value));
    fields.write(crc32(content), zip_u32(packed.empty() ? content.size() : packed.size()),
                 zip_u32(content.size()), zip_u16(name.size()), zip_u16(0));
    return std::move(fields).finish();
}

}  // namespace

Result<Blob> pack_files(std::span<const FoundFile> files) {
    return guarded({}, [&] {
        Writer archive;
        Writer directory;
        for (const FoundFile& file : files) {
            const Blob content = unwrap(read_file(file));
            const Buffer packed = compressed(content.bytes());
            const Buffer fields = shared_fields(file.name, content.bytes(), packed);
            constexpr std::array<std::uint16_t, 3> unused{};  // No comment, one disk, and not marked as text.
            directory.write("PK\1\2", zip_u16(made_on_unix | zip_version), fields, unused, readable_file,
                            zip_u32(archive.size()), file.name);
            archive.write("PK\3\4", fields, file.name, packed.empty() ? content.bytes() : packed);
        }
        const std::uint16_t count = zip_u16(files.size());
        const std::uint32_t start = zip_u32(archive.size());
        archive.write(directory.bytes(), "PK\5\6", zip_u16(0), zip_u16(0), count, count,
                      zip_u32(directory.size()), start, zip_u16(0));
        return Blob(std::move(archive).finish());
    });
}

}  // namespace urtext
