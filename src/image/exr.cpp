// As in "OpenEXR File Layout": a header of attributes, the offset of each row, and the rows.
#include "core/failure.hpp"
#include "image/texel_formats.hpp"
#include "image/texture_files.hpp"

namespace urtext {
namespace {

template <class... Numbers>
void append_numbers(std::string& file, Numbers... numbers) {
    (file.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
}

template <class... Numbers>
std::string numbers_of(Numbers... numbers) {
    std::string bytes;
    append_numbers(bytes, numbers...);
    return bytes;
}

/// `channels` has a letter for each.
std::string exr_header(std::int32_t width, std::int32_t height, std::string_view channels, bool is_half) {
    std::string list;
    for (const char channel : channels) append_numbers(list, channel, '\0', is_half ? 1 : 2, 0, 1, 1);
    const std::string window = numbers_of(0, 0, width - 1, height - 1);

    std::string header = numbers_of(20000630, 2);
    const auto add = [&](std::string_view name, std::string_view type, const std::string& value) {
        header.append(name).append(1, '\0').append(type).append(1, '\0');
        header += numbers_of(static_cast<std::int32_t>(value.size())) + value;
    };
    add("channels", "chlist", list + '\0');
    add("compression", "compression", numbers_of('\0'));
    add("dataWindow", "box2i", window);
    add("displayWindow", "box2i", window);
    add("lineOrder", "lineOrder", numbers_of('\0'));
    add("pixelAspectRatio", "float", numbers_of(1.0f));
    add("screenWindowCenter", "v2f", numbers_of(0.0f, 0.0f));
    add("screenWindowWidth", "float", numbers_of(1.0f));
    return header + '\0';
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

    const auto file = std::make_shared<std::string>(exr_header(texture.width, height, channels, word == 2));
    const std::uint64_t first_row = file->size() + std::size_t{8} * height;
    file->reserve(first_row + (8 + row_bytes) * height);
    for (std::int32_t y = 0; y < height; ++y) append_numbers(*file, first_row + (8 + row_bytes) * y);
    for (std::int32_t y = 0; y < height; ++y) {
        append_numbers(*file, y, static_cast<std::int32_t>(row_bytes));
        const std::string_view row =
            as_text(layers[y / texture.height]).substr(y % texture.height * width * layout.bytes);
        for (const char channel : channels) {
            const std::size_t offset = std::string_view("RGBA").find(channel) * word;
            if (offset >= layout.bytes) file->append(width * word, '\0');
            for (std::size_t x = 0; offset < layout.bytes && x < width; ++x)
                *file += row.substr(x * layout.bytes + offset, word);
        }
    }
    return {as_bytes(*file), file};
}

}  // namespace urtext
