#include "support/zip_builder.hpp"

#include <libdeflate.h>

#include "support/binary.hpp"

namespace urtext::testing {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

std::string deflate(const std::string& content) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    std::string packed(libdeflate_deflate_compress_bound(compressor, content.size()), '\0');
    packed.resize(libdeflate_deflate_compress(compressor, content.data(), content.size(), packed.data(),
                                              packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

}  // namespace

std::string build_zip(const std::vector<ZipMember>& members, const ZipOptions& options) {
    const auto narrow = [&](U64 value) { return options.zip64 ? U32{0xffffffff} : static_cast<U32>(value); };
    std::string zip;
    std::string directory;
    for (const ZipMember& member : members) {
        const std::string packed = member.deflated ? deflate(member.content) : member.content;
        std::string shared;
        append(shared, U16{45}, U16{0}, static_cast<U16>(member.deflated ? 8 : 0), U32{0},
               libdeflate_crc32(0, member.content.data(), member.content.size()), narrow(packed.size()),
               narrow(member.content.size()), static_cast<U16>(member.name.size()));

        directory += "PK\x01\x02\x2d\x03" + shared;
        append(directory, static_cast<U16>(options.zip64 ? 28 : 0), U16{0}, U16{0}, U16{0}, U32{0},
               narrow(zip.size()));
        directory += member.name;
        if (options.zip64)
            append(directory, U16{1}, U16{24}, U64{member.content.size()}, U64{packed.size()},
                   U64{zip.size()});

        zip += "PK\x03\x04" + shared;
        append(zip, U16{0});
        zip += member.name + packed;
    }
    const U64 start = zip.size();
    const U64 count = members.size();
    zip += directory;
    if (options.zip64) {
        append(zip, U32{0x06064b50}, U64{44}, U16{45}, U16{45}, U64{0}, count, count, U64{directory.size()},
               start);
        append(zip, U32{0x07064b50}, U32{0}, U64{start + directory.size()}, U32{1});
    }
    const auto short_count = static_cast<U16>(narrow(count));
    append(zip, U32{0x06054b50}, U32{0}, short_count, short_count, narrow(directory.size()), narrow(start),
           static_cast<U16>(options.comment.size()));
    return zip + options.comment;
}

}  // namespace urtext::testing
