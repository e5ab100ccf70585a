#include "support/exchange_builder.hpp"

#include <libdeflate.h>

#include "core/hash.hpp"
#include "support/binary.hpp"

namespace urtext::testing {
namespace {

void append_text(std::string& bytes, std::string_view text) {
    bytes.append(1, static_cast<char>(text.size())).append(text);
}

}  // namespace

std::string packed_text(const std::string& bytes) {
    libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
    std::vector<std::uint8_t> packed(libdeflate_zlib_compress_bound(compressor, bytes.size()));
    packed.resize(
        libdeflate_zlib_compress(compressor, bytes.data(), bytes.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    std::string text = ">>>";
    for (std::size_t bit = 0; bit < 8 * packed.size(); bit += 6) {
        const unsigned pair = packed[bit / 8] << 8 | (bit / 8 + 1 < packed.size() ? packed[bit / 8 + 1] : 0);
        text +=
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text.append(3 - text.size() % 4, '=') + "<<<";
}

std::string exchange_text(std::string bytes) {
    append(bytes, crc32(as_bytes(bytes)));
    return packed_text(bytes);
}

std::string sample_exchange_bytes() {
    using std::int16_t, std::uint16_t, std::uint8_t;
    std::string bytes;
    append(bytes, uint16_t{2}, uint16_t{0}, uint16_t{7}, uint16_t{0}, false, uint8_t{1});
    append_text(bytes, "water");
    append(bytes, 0.5f, 2.0f, 1.0f, uint8_t{0}, true, 77U, 640U, 0U);
    append(bytes, int16_t{INT16_MAX}, -256, -256, int16_t{512}, int16_t{512}, int16_t{0}, int16_t{-32767},
           1.5f, true, false);
    append(bytes, uint8_t{2}, int16_t{INT16_MAX}, 2560, 0, int16_t{128}, int16_t{-256}, uint8_t{255}, 1U);
    for (const char* text : {"elevation", "elevation_island", "", ""}) append_text(bytes, text);
    // The first level, the interval, the smoothing and the richness.
    append(bytes, 20.0f, 40.0f, 1.0f, 0.5f, true, uint8_t{1});
    for (const char* text : {"worm", "index", "variation"}) append_text(bytes, text);
    append(bytes, 10U);
    bytes.append(12 + 8 + 4 + 13 + 13 + 33, '\0');
    append(bytes, 3U, 1.0, 1.0, false, false);
    return bytes;
}

}  // namespace urtext::testing
