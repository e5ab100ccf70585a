// As in "OpenEXR File Layout": a header of attributes, the offset of each row, and the rows.
#include "core/failure.hpp"
#include "core/writer.hpp"
#include "image/texel_formats.hpp"
#include "image/texture_files.hpp"

namespace urtext {
namespace {

/// `channels` has a letter for each.
void write_exr_header(Writer& file, std::int32_t width, std::int32_t height, std::string_view channels,
                      bool is_half) {
    const auto attribute = [&](std::string_view name, std::string_view type, const auto&... values) {
        Writer value;
        value.write(values...);
        file.write(name, '\0', type, '\0', static_cast<std::int32_t>(value.size()), value.bytes());
    };
    Writer list;
    for (const char channel : channels) list.write(channel, '\0', is_half ? 1 : 2, 0, 1, 1);
    file.write(20000630, 2);
    attribute("channels", "chlist", list.bytes(), '\0');
    attribute("compression", "compression", '\0');
    attribute("dataWindow", "box2i", 0, 0, width - 1, height - 1);
    attribute("displayWindow", "box2i", 0, 0, width - 1, height - 1);
    attribute("lineOrder", "lineOrder", '\0');
    attribute("pixelAspectRatio", "float", 1.0f);
    attribute("screenWindowCenter", "v2f", 0.0f, 0.0f);
    attribute("screenWindowWidth", "float", 1.0f);
    file.write('\0');
}

}  // namespace

Blob exr_of(const Texture& texture) {
    const std::vector<Bytes> layers = layers_of(texture, 0);
    const TexelLayout& layout = layout_of(texture.format);
    const std::size_t word = layout.word_bytes;
    // In the order of the alphabet, as the format asks. Many programs open no file that lacks a colour.
    const std::string_view channels = layout.bytes == 4 * word ? "ABGR" : "BGR";
    const std::size_t width = texture.width;
    const std::size_t row_bytes = width * channels.size() * word;
    if (row_bytes > INT32_MAX) fail(ErrorCode::limit, {}, "a row of an .exr cannot hold {} texels", width);
    const auto height = static_cast<std::int32_t>(texture.height * layers.size());

    constexpr std::size_t room_for_header = 512;
    Writer file(room_for_header + (16 + row_bytes) * height);
    write_exr_header(file, texture.width, height, channels, word == 2);
    const std::uint64_t first_row = file.size() + std::size_t{8} * height;
    for (std::int32_t y = 0; y < height; ++y) file.write(first_row + (8 + row_bytes) * y);
    std::vector<std::uint8_t> planes(row_bytes);
    for (std::int32_t y = 0; y < height; ++y) {
        const Bytes row = layers[y / texture.height].subspan(y % texture.height * width * layout.bytes);
        for (std::size_t plane = 0; plane < channels.size(); ++plane) {
            const std::size_t offset = std::string_view("RGBA").find(channels[plane]) * word;
            for (std::size_t x = 0; offset < layout.bytes && x < width; ++x)
                std::copy_n(&row[x * layout.bytes + offset], word, &planes[(plane * width + x) * word]);
        }
        file.write(y, static_cast<std::int32_t>(row_bytes), planes);
    }
    return Blob(std::move(file).finish());
}

}  // namespace urtext
