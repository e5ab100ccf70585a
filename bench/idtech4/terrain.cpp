#include "idtech4/terrain.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace urtext::bench {
namespace {

using namespace std::string_literals;

std::string big_endian(std::size_t value, int size) {
    std::string bytes;
    while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
    return bytes;
}

std::string lwo_floats(auto... values) {
    return (big_endian(std::bit_cast<std::uint32_t>(static_cast<float>(values)), 4) + ...);
}

std::string lwo_index(int index) {
    return index < 0xff00 ? big_endian(index, 2) : big_endian(0xff000000U | index, 4);
}

std::string lwo_chunk(const char* id, const std::string& content, int size_bytes = 4) {
    return id + big_endian(content.size(), size_bytes) + content;
}

}  // namespace

std::string lwo_terrain(int rows) {
    constexpr int columns = 100;
    std::string points;
    std::string coordinates = "TXUV\0\2uv\0\0"s;
    std::string polygons = "FACE";
    std::string surfaces = "SURF";
    int polygon_count = 0;
    for (int point = 0; point < rows * columns; ++point) {
        const int x = point % columns;
        const int y = point / columns;
        points += lwo_floats(8 * x, 20 * std::sin(0.3 * x) * std::cos(0.2 * y), 8 * y);
        coordinates += lwo_index(point) + lwo_floats(x / 16.0, y / 16.0);
        if (x == 0 || y == 0) continue;
        for (const auto& corners : {std::array{point, point - columns, point - 1},
                                    std::array{point - 1, point - columns, point - columns - 1}}) {
            polygons +=
                big_endian(3, 2) + lwo_index(corners[0]) + lwo_index(corners[1]) + lwo_index(corners[2]);
            surfaces += lwo_index(polygon_count++) + big_endian(0, 2);
        }
    }
    const std::string name = "textures/hills\0\0"s;
    return lwo_chunk("FORM", "LWO2" + lwo_chunk("TAGS", name) + lwo_chunk("LAYR", std::string(18, '\0')) +
                                 lwo_chunk("PNTS", points) + lwo_chunk("VMAP", coordinates) +
                                 lwo_chunk("POLS", polygons) + lwo_chunk("PTAG", surfaces) +
                                 lwo_chunk("SURF", name + "\0\0"s + lwo_chunk("SMAN", lwo_floats(1.5), 2)));
}

}  // namespace urtext::bench
