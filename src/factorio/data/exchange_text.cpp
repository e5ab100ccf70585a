#include "factorio/data/exchange_text.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include "core/array_builder.hpp"
#include "core/failure.hpp"
#include "core/hash.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"

namespace urtext::factorio {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Chat and web pages add no-break spaces, zero-width spaces and byte-order marks to what is copied from them.
std::string without_spaces(std::string_view text) {
    std::string kept;
    for (const Line& line : split_lines(text, 1, limits::exchange_bytes)) {
        for (const std::string_view word : split_words(line.text)) kept += word;
    }
    // A character lost from the data itself fails the CRC.
    std::erase_if(kept, [](unsigned char byte) { return byte > 127; });
    return kept;
}

std::string_view between_marks(std::string_view text) {
    const std::size_t start = text.find(">>>");
    if (start == std::string_view::npos && text.starts_with('{'))
        malformed({},
                  "found JSON, expected a map exchange string; a map-gen-settings.json goes with --settings");
    if (start == std::string_view::npos)
        malformed({}, R"(found {}, expected a map exchange string, which starts with ">>>")",
                  text.empty() ? "nothing" : quote(text));
    text.remove_prefix(std::min(text.find_first_not_of('>', start), text.size()));
    const std::size_t end = text.find("<<<");
    if (end == std::string_view::npos)
        malformed({}, R"(the string is cut short: it does not end with "<<<")");
    return text.substr(0, end);
}

std::vector<std::uint8_t> from_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of('=') + 1);
    std::vector<std::uint8_t> bytes;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t digit = alphabet.find(text[i]);
        if (digit == std::string_view::npos)
            malformed({}, "character {} of the string: found {}, expected base64", i + 1,
                      quote(text.substr(i, 8)));
        bits = bits << 6 | static_cast<std::uint32_t>(digit);
        if (i % 4 != 0) bytes.push_back(static_cast<std::uint8_t>(bits >> (6 - 2 * (i % 4))));
    }
    return bytes;
}

std::vector<std::uint8_t> from_zlib(Bytes packed) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    const auto [owner, room] = uninitialised_blob(limits::exchange_bytes);
    std::size_t size = 0;
    const libdeflate_result outcome = libdeflate_zlib_decompress(
        decompressor.get(), packed.data(), packed.size(), room.data(), room.size(), &size);
    if (outcome == LIBDEFLATE_BAD_DATA)
        malformed({}, "the compressed data is damaged: a part of the string is missing or changed");
    if (outcome != LIBDEFLATE_SUCCESS)
        fail(ErrorCode::limit, {}, "the string inflates to more than {} bytes, which no real one does",
             room.size());
    return {room.data(), room.data() + size};
}

std::string to_base64(Bytes bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const std::size_t next = bit / 8 + 1;
        const unsigned pair = bytes[bit / 8] << 8 | (next < bytes.size() ? bytes[next] : 0);
        text += alphabet[pair >> (10 - bit % 8) & 63];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

// Only zlib itself, at this level, gives the game's bytes.
std::vector<std::uint8_t> to_zlib(Bytes bytes) {
    const auto size = static_cast<uLong>(bytes.size());
    uLongf room = compressBound(size);
    std::vector<std::uint8_t> packed(room);
    if (compress2(packed.data(), &room, bytes.data(), size, Z_BEST_COMPRESSION) != Z_OK)
        throw std::bad_alloc();
    packed.resize(room);
    return packed;
}

}  // namespace

std::vector<std::uint8_t> unpack_exchange_text(std::string_view text) {
    const std::vector<std::uint8_t> packed = from_base64(between_marks(without_spaces(text)));
    if (packed.empty()) malformed({}, "the string is empty");
    std::vector<std::uint8_t> bytes = from_zlib(packed);
    if (bytes.size() < 4) malformed({}, "the string holds {} bytes, too few for its checksum", bytes.size());
    const auto stored = load_unaligned<std::uint32_t>(&bytes[bytes.size() - 4]);
    if (const std::uint32_t found = crc32(Bytes(bytes).first(bytes.size() - 4)); found != stored)
        malformed({}, "CRC-32: found {:08x}, expected {:08x}; the string is damaged", found, stored);
    return bytes;
}

std::string pack_exchange_text(Bytes with_checksum) {
    if (with_checksum.size() > limits::exchange_bytes)
        fail(ErrorCode::limit, {}, "the string would hold more than {} bytes, which no real one does",
             limits::exchange_bytes);
    return ">>>" + to_base64(to_zlib(with_checksum)) + "<<<";
}

}  // namespace urtext::factorio
