#include <algorithm>

#include "core/failure.hpp"
#include "core/sizes.hpp"
#include "image/texel_formats.hpp"
#include "urtext/core/text.hpp"
#include "urtext/image/image.hpp"

namespace urtext {

Result<Image> decode_ppm(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        std::string_view rest = as_text(bytes);
        const auto word = [&] {
            constexpr std::string_view space = " \t\r\n";
            for (rest.remove_prefix(std::min(rest.find_first_not_of(space), rest.size()));
                 rest.starts_with('#');)
                rest.remove_prefix(std::min(rest.find_first_not_of(space, rest.find('\n')), rest.size()));
            const std::string_view found = rest.substr(0, rest.find_first_of(space));
            rest.remove_prefix(std::min(found.size() + 1, rest.size()));
            return found;
        };
        const bool is_binary = word() == "P6";
        const std::int64_t width = parse_integer(word()).value_or(0);
        const std::int64_t height = parse_integer(word()).value_or(0);
        if (!is_binary || word() != "255" || std::min(width, height) < 1 ||
            std::max(width, height) > INT32_MAX)
            malformed(at_byte(0), "PPM: expected P6, a width, a height and 255");
        if (width * height > std::ssize(rest) / 3)
            malformed(at_byte(bytes.size()), "PPM: the pixels of {} by {} are cut short", width, height);
        std::vector<Rgba> pixels(to_size(width * height), Rgba{0, 0, 0, 255});
        for (std::size_t i = 0; i < pixels.size(); ++i)
            std::ranges::copy(as_bytes(rest).subspan(3 * i, 3), pixels[i].begin());
        return Image{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height), std::move(pixels)};
    });
}

Result<Blob> encode_ppm(const Image& image) {
    return guarded({}, [&] {
        check_is_whole(image);
        const std::string header = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
        std::vector<std::uint8_t> bytes(header.size() + 3 * image.pixels.size());
        auto out = std::ranges::copy(header, bytes.begin()).out;
        for (const Rgba& pixel : image.pixels) out = std::copy_n(pixel.begin(), 3, out);
        return Blob(std::move(bytes));
    });
}

}  // namespace urtext
