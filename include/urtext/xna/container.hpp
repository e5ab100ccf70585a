// The outside of an XNB file. Any thread may parse one. A wrong header or broken compression is an error with
// its byte offset.
#pragma once

#include <cstdint>
#include <string_view>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::xna {

struct Header {
    static constexpr std::uint8_t hi_def = 0x01;
    static constexpr std::uint8_t lz4 = 0x40;
    static constexpr std::uint8_t lzx = 0x80;

    static constexpr bool is_version(unsigned number) { return number >= 1 && number <= 5; }

    char platform = 'w';       ///< 'w' Windows, 'x' Xbox 360, 'm' Windows Phone; MonoGame has many more.
    std::uint8_t version = 5;  ///< 5 is XNA 4's, 4 XNA 3.1's.
    std::uint8_t flags = 0;
};

struct Container {
    Header header;
    Blob payload;  ///< Decompressed. Otherwise it shares the file's bytes.
    Warnings warnings;
};

/// `name` is for messages.
[[nodiscard]] Result<Container> parse_container(const Blob& file, std::string_view name = {});

}  // namespace urtext::xna
