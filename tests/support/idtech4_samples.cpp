#include "support/idtech4_samples.hpp"

#include <algorithm>
#include <cstdint>

#include "support/binary.hpp"

namespace urtext::testing::samples {
namespace {

template <class T>
std::string big_endian(std::initializer_list<T> values) {
    std::string bytes;
    for (const T value : values) {
        append(bytes, value);
        std::reverse(bytes.end() - sizeof value, bytes.end());
    }
    return bytes;
}

template <class Size = std::uint32_t>
std::string chunk(const std::string& id, const std::string& content) {
    return id + big_endian({static_cast<Size>(content.size())}) + content +
           std::string(content.size() % 2, '\0');
}

}  // namespace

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
