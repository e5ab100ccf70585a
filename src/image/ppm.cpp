#include <algorithm>

#include "core/failure.hpp"
#include "urtext/image/image.hpp"

namespace urtext {

Result<Blob> encode_ppm(const Image& image) {
    return guarded({}, [&] {
        if (image.width <= 0 || image.height <= 0 ||
            image.pixels.size() != std::size_t{1} * image.width * image.height)
            fail(ErrorCode::invalid_argument, {}, "a picture of {} by {} has {} pixels", image.width,
                 image.height, image.pixels.size());
        const std::string header = fmt::format("P6\n{} {}\n255\n", image.width, image.height);
        std::vector<std::uint8_t> bytes(header.size() + 3 * image.pixels.size());
        auto out = std::ranges::copy(header, bytes.begin()).out;
        for (const Rgba& pixel : image.pixels) out = std::copy_n(pixel.begin(), 3, out);
        return Blob(std::move(bytes));
    });
}

}  // namespace urtext
