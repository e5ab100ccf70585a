#include "urtext/xna/container.hpp"

#include <lz4.h>

#include "core/array_builder.hpp"
#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "xna/container/lzx.hpp"

namespace urtext::xna {
namespace {

constexpr std::string_view known_platforms = "wxmadgilnprsuvbGMOPSVWX5";
constexpr std::size_t header_size = 10;

Header read_header(Reader& reader) {
    const std::string_view magic = as_text(reader.take(3, "signature"));
    if (magic != "XNB") malformed(at_byte(0), "signature: found {}, expected \"XNB\"", quote(magic));
    const auto header = reader.read<Header>("header");
    if (!Header::is_version(header.version))
        fail(ErrorCode::unsupported, at_byte(4), "version: found {}, expected 1 to 5", header.version);
    if ((header.flags & Header::lzx) != 0 && (header.flags & Header::lz4) != 0)
        fail(ErrorCode::unsupported, at_byte(5),
             "flags: found {:#04x}, KNI's extended compression, which Urtext does not read", header.flags);
    return header;
}

Blob decompress_lz4(Reader block, std::uint32_t size) {
    constexpr std::uint64_t most_for_a_byte = 255;
    if (size > most_for_a_byte * block.remaining() || block.remaining() > LZ4_MAX_INPUT_SIZE)
        malformed(at_byte(10), "size of the payload: found {}, which {} bytes of LZ4 cannot give", size,
                  block.remaining());
    const auto [blob, output] = uninitialised_blob(size);
    const int given = LZ4_decompress_safe(reinterpret_cast<const char*>(block.rest().data()),
                                          reinterpret_cast<char*>(output.data()),
                                          static_cast<int>(block.remaining()), static_cast<int>(size));
    if (given != static_cast<int>(size))
        malformed(at_byte(block.offset()), "LZ4: the block does not give the {} bytes of the payload", size);
    return blob;
}

}  // namespace

Result<Container> parse_container(const Blob& file, std::string_view name) {
    return guarded(name, [&] {
        Reader reader(file.bytes());
        Container container{read_header(reader)};
        const auto warn = [&](std::uint64_t offset, std::string message) {
            container.warnings.push_back(
                {Place{std::string(name), offset}, std::move(message), Code::flawed_file});
        };
        const Header& header = container.header;
        if (known_platforms.find(header.platform) == std::string_view::npos)
            warn(3, fmt::format("platform {} is unknown, and is read like Windows",
                                quote({&header.platform, 1})));
        const auto size = reader.read<std::uint32_t>("size of the file");
        if (size > file.size() || size < header_size)
            malformed(at_byte(6), "size of the file: found {}, but it has {} bytes", size, file.size());
        if (size < file.size())
            warn(size, fmt::format("{} bytes follow the end that the header gives", file.size() - size));

        Reader body = reader.section(size - header_size, "payload");
        if ((header.flags & (Header::lzx | Header::lz4)) == 0) {
            container.payload = file.share(body.rest());
            return container;
        }
        const auto payload_size = body.read<std::uint32_t>("size of the payload");
        if (payload_size >= limits::buffered_bytes)
            fail(ErrorCode::limit, at_byte(10), "size of the payload: found {}, and the limit is {}",
                 payload_size, limits::buffered_bytes);
        container.payload = (header.flags & Header::lzx) != 0 ? decompress_lzx(body, payload_size)
                                                              : decompress_lz4(body, payload_size);
        return container;
    });
}

}  // namespace urtext::xna
