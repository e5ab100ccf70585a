#include "lzx/mspack.hpp"

#include <cstdlib>
#include <stdexcept>

#include <mspack.h>

#include "core/reader.hpp"

// The static library has these, and its header does not.
extern "C" {
void* lzxd_init(mspack_system* system, mspack_file* input, mspack_file* output, int window_bits,
                int reset_interval, int buffer_size, off_t output_length, char is_delta);
int lzxd_decompress(void* stream, off_t count);
void lzxd_free(void* stream);
}

namespace urtext::bench {
namespace {

template <class Byte>
std::span<Byte> take_from(mspack_file* file, int most) {
    auto& rest = *reinterpret_cast<std::span<Byte>*>(file);
    const std::span<Byte> taken = rest.first(std::min<std::size_t>(most, rest.size()));
    rest = rest.subspan(taken.size());
    return taken;
}

mspack_system memory_system() {
    mspack_system system{};
    system.read = [](mspack_file* file, void* buffer, int count) {
        const auto from = take_from<const char>(file, count);
        std::memcpy(buffer, from.data(), from.size());
        return static_cast<int>(from.size());
    };
    system.write = [](mspack_file* file, void* buffer, int count) {
        const auto to = take_from<char>(file, count);
        std::memcpy(to.data(), buffer, to.size());
        return static_cast<int>(to.size());
    };
    system.alloc = [](mspack_system*, std::size_t size) { return std::malloc(size); };
    system.free = std::free;
    system.copy = [](void* from, void* to, std::size_t size) { std::memcpy(to, from, size); };
    return system;
}

}  // namespace

std::string join_chunks(Bytes chunks) {
    std::string stream;
    for (Reader reader(chunks); reader.remaining() > 2;) {
        if (reader.rest()[0] == 0xff) reader.take(3, "output size");
        stream += as_text(reader.take(reader.read_big_endian<std::uint16_t>("size"), "chunk"));
    }
    return stream;
}

void decompress_with_mspack(const std::string& stream, std::string& output) {
    mspack_system system = memory_system();
    std::span<const char> unread(stream);
    std::span<char> unwritten(output);
    const auto size = static_cast<off_t>(output.size());
    void* decoder = lzxd_init(&system, reinterpret_cast<mspack_file*>(&unread),
                              reinterpret_cast<mspack_file*>(&unwritten), 16, 0, 1 << 15, size, 0);
    const int status = lzxd_decompress(decoder, size);
    lzxd_free(decoder);
    if (status != MSPACK_ERR_OK) throw std::runtime_error("libmspack failed with " + std::to_string(status));
}

}  // namespace urtext::bench
