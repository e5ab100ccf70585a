#include "support/idtech4_samples.hpp"

#include <cstdint>

#include <fmt/format.h>

#include "support/lwo_chunks.hpp"

namespace urtext::testing::samples {

std::string box_brush(const Bounds& box, const std::string& material) {
    std::string text = "{ brushDef3 {\n";
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        Vec3 normal{};
        normal[axis] = side % 2 == 0 ? -1 : 1;
        text += fmt::format("( {} {} {} {} ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"{}\" 0 0 0\n", normal[0], normal[1],
                            normal[2], side % 2 == 0 ? box.mins[axis] : -box.maxs[axis], material);
    }
    return text + "} }\n";
}

std::string hall_map() {
    return "Version 2\n{ \"classname\" \"worldspawn\"\n" + box_brush({{-512, -512, -64}, {512, 512, 0}}) +
           box_brush({{100, -512, 0}, {512, 512, 16}}) +
           box_brush({{200, -512, 0}, {232, 512, 200}}, "textures/wall") +
           box_brush({{-50, -350, 0}, {50, -250, 40}}, "textures/pool") +
           box_brush({{-310, -10, -20}, {-290, 10, 90}}) +
           R"({ patchDef2 { "textures/arch" ( 3 3 0 0 0 ) (
( ( -400 300 0 0 0 ) ( -400 332 0 0 0 ) ( -400 364 0 0 0 ) )
( ( -350 300 160 0 0 ) ( -350 332 160 0 0 ) ( -350 364 160 0 0 ) )
( ( -300 300 0 0 0 ) ( -300 332 0 0 0 ) ( -300 364 0 0 0 ) ) ) } }
}
{ "classname" "func_static" "name" "lift" "model" "lift" "origin" "0 200 0"
)" + box_brush({{-32, -32, 0}, {32, 32, 100}}) +
           R"(}
{ "classname" "info_player_start" "origin" "0 0 30" }
)";
}

std::string lwo() {
    using namespace std::string_literals;
    const auto shorts = big_endian<std::uint16_t>;
    const auto floats = big_endian<float>;
    return chunk(
        "FORM",
        "LWO2" + chunk("TAGS", "Wall\0\0Quad\0\0"s) +
            chunk("PNTS", floats({0, 1, 0, 1, 1, 0, 1, 1, 2, 0, 1, 2})) +
            chunk("VMAP", "TXUV" + shorts({2}) + "uv\0\0"s + shorts({0}) + floats({0.5f, 0.25f})) +
            chunk("POLS", "FACE" + shorts({3, 0, 2, 1, 3, 0, 3, 2, 4, 0, 1, 2, 3})) +
            chunk("PTAG", "SURF" + shorts({0, 0, 1, 0, 2, 1})) +
            chunk("VMAD", "TXUV" + shorts({2}) + "uv\0\0"s + shorts({0, 1}) + floats({1, 1})) +
            chunk("SURF", "Wall\0\0\0\0"s + chunk<std::uint16_t>("COLR", floats({1, 0, 0}) + shorts({0})) +
                              chunk<std::uint16_t>("SMAN", floats({1}))));
}

}  // namespace urtext::testing::samples
