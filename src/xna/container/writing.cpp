#include "xna/container/writing.hpp"

#include <lz4hc.h>

#include "core/failure.hpp"
#include "core/writer.hpp"

namespace urtext::xna {

Blob encode_container(const Container& container) {
    const Header& header = container.header;
    const Blob& payload = container.payload;
    if (payload.size() > LZ4_MAX_INPUT_SIZE)
        fail(ErrorCode::limit, {}, "the payload has {} bytes, and the limit is {}", payload.size(),
             LZ4_MAX_INPUT_SIZE);
    Writer file(64);
    file.write("XNB", header.platform, header.version, header.flags, 0);
    const std::size_t header_bytes = file.size();
    if ((header.flags & Header::lz4) != 0) {
        const auto size = static_cast<int>(payload.size());
        std::vector<char> block(LZ4_compressBound(size));
        block.resize(LZ4_compress_HC(reinterpret_cast<const char*>(payload.bytes().data()), block.data(),
                                     size, static_cast<int>(block.size()), LZ4HC_CLEVEL_DEFAULT));
        // With room for the worst case, it fails only for want of memory.
        if (block.empty()) throw std::bad_alloc();
        file.write(size, block);
    } else {
        file.write(payload.bytes());
    }
    file.seek(header_bytes - 4);
    file.write(static_cast<std::uint32_t>(file.size()));
    return Blob(std::move(file).finish());
}

}  // namespace urtext::xna
