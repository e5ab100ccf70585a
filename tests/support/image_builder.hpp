// Image files, from their pixels as they are stored.
#pragma once

#include <array>
#include <utility>

#include "support/tga_builder.hpp"

namespace urtext::testing {

/// `palette` holds colours of `color_bits`, the first of which has the number `first`.
inline std::string with_tga_palette(std::string header, std::uint8_t color_bits, const std::string& palette,
                                    std::uint16_t first = 0) {
    header[1] = 1;
    header[7] = static_cast<char>(color_bits);
    const auto count = static_cast<std::uint16_t>(palette.size() / ((color_bits + 7) / 8));
    return with_value_at(header, 3, std::array{first, count}) + palette;
}

struct BmpBuilder {
    std::int32_t width = 1;
    std::int32_t height = 1;
    std::uint16_t bits = 24;
    std::string pixels = {};
    std::string palette = {};
    std::uint32_t compression = 0;
    std::vector<std::uint32_t> masks = {};
    std::uint32_t header_bytes = 40;

    std::string file() const {
        std::string header;
        if (header_bytes == 12) {
            append(header, header_bytes, static_cast<std::uint16_t>(width),
                   static_cast<std::uint16_t>(height), std::uint16_t{1}, bits);
        } else {
            append(header, header_bytes, width, height, std::uint16_t{1}, bits, compression,
                   std::array<int, 5>{});
        }
        for (const std::uint32_t mask : masks) append(header, mask);
        if (header_bytes != 40) header.resize(header_bytes);
        const auto start = static_cast<std::uint32_t>(14 + header.size() + palette.size());
        std::string front = "BM";
        append(front, static_cast<std::uint32_t>(start + pixels.size()), 0, start);
        return front + header + palette + pixels;
    }
};

/// A palette of up to 48 bytes goes into the header, and a longer one at the end.
inline std::string pcx_of(std::uint16_t width, std::uint16_t height, std::uint8_t bits, std::uint8_t planes,
                          std::uint16_t plane_bytes, const std::string& runs, std::string palette = {}) {
    std::string file = "\x0a\5\1";
    append(file, bits, 0, static_cast<std::uint16_t>(width - 1), static_cast<std::uint16_t>(height - 1), 0);
    if (palette.size() <= 48) file += std::exchange(palette, {});
    file.resize(65);
    append(file, planes, plane_bytes);
    file.resize(128);
    return file + runs + (palette.empty() ? "" : '\x0c' + palette);
}

/// Of one level. With the code "DX10", `rest` starts with that header.
inline std::string dds_with_code(std::string_view code, std::int32_t width, std::int32_t height,
                                 const std::string& rest) {
    std::string file = "DDS ";
    append(file, 124, 0x1007, height, width, std::array<int, 14>{}, 32, 4);
    file += code;
    file.resize(128);
    return file + rest;
}

/// 256 entries, of which number N starts with the bytes N, 1 and 2.
inline std::string counting_palette(std::size_t entry_bytes) {
    std::string palette;
    for (int i = 0; i < 256; ++i)
        palette += std::string{static_cast<char>(i), 1, 2, 0}.substr(0, entry_bytes);
    return palette;
}

}  // namespace urtext::testing
