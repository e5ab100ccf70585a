#include "idtech4/terrain.hpp"

#include <array>
#include <cmath>
#include <cstdint>

#include "support/lwo_chunks.hpp"

namespace urtext::bench {
namespace {

using namespace std::string_literals;
using testing::samples::big_endian;
using testing::samples::chunk;

std::string lwo_floats(auto... values) {
    return big_endian({static_cast<float>(values)...});
}

std::string lwo_index(int index) {
    return index < 0xff00 ? big_endian({static_cast<std::uint16_t>(index)})
                          : big_endian({0xff000000U | index});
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
            polygons += big_endian<std::uint16_t>({3}) + lwo_index(corners[0]) + lwo_index(corners[1]) +
                        lwo_index(corners[2]);
            surfaces += lwo_index(polygon_count++) + big_endian<std::uint16_t>({0});
        }
    }
    const std::string name = "textures/hills\0\0"s;
    return chunk("FORM", "LWO2" + chunk("TAGS", name) + chunk("LAYR", std::string(18, '\0')) +
                             chunk("PNTS", points) + chunk("VMAP", coordinates) + chunk("POLS", polygons) +
                             chunk("PTAG", surfaces) +
                             chunk("SURF", name + "\0\0"s + chunk<std::uint16_t>("SMAN", lwo_floats(1.5))));
}

}  // namespace urtext::bench
