#pragma once

#include "support/binary.hpp"
#include "urtext/image/image.hpp"

namespace urtext::testing {

inline std::string tga_header(std::uint8_t type, std::uint16_t width, std::uint16_t height, std::uint8_t bits,
                              std::uint8_t flags = 0) {
    std::string header(12, '\0');
    header[2] = static_cast<char>(type);
    append(header, width, height, bits, flags);
    return header;
}

/// A square of one colour.
inline std::string plain_tga(Rgba color, std::uint16_t side = 4) {
    std::string file = tga_header(2, side, side, 32);
    for (int i = 0; i < side * side; ++i) append(file, color[2], color[1], color[0], color[3]);
    return file;
}

}  // namespace urtext::testing
