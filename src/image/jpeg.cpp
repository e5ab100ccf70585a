#include <turbojpeg.h>

#include "core/array_builder.hpp"
#include "image/texel_formats.hpp"

namespace urtext {

Result<Image> decode_jpeg(Bytes bytes, std::string_view name) {
    return guarded(name, [&] {
        const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
        if (!decoder) throw std::bad_alloc();
        const auto refuse = [&] { malformed({}, "JPEG: {}", tjGetErrorStr2(decoder.get())); };
        Image image;
        int sampling = 0;
        int colors = 0;
        // After a warning, such as of stray bytes, the engines go on too.
        const auto is_fatal = [&](int status) {
            return status != 0 && tjGetErrorCode(decoder.get()) == TJERR_FATAL;
        };
        if (bytes.empty()) malformed({}, "JPEG: the file is empty");
        if (is_fatal(tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &image.width,
                                         &image.height, &sampling, &colors)) ||
            image.width == 0)
            refuse();
        check_image_size(image.width, image.height, 1, {});
        const auto count = static_cast<std::size_t>(image.width) * image.height;
        constexpr std::size_t most_per_byte =
            std::size_t{8} * 64 * 4;  // A bit for a block, and some to spare.
        if (count / most_per_byte > bytes.size())
            malformed({}, "size: {} bytes cannot hold {} by {} pixels", bytes.size(), image.width,
                      image.height);

        ArrayBuilder<Rgba> pixels;
        const std::span<Rgba> target = pixels.extend(count);
        const auto decode = [&] {
            return tjDecompress2(decoder.get(), bytes.data(), bytes.size(), target[0].data(), image.width, 0,
                                 image.height, TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS);
        };
        // A warning hides a later error, which leaves rows unset. So then it is done again on black.
        if (decode() != 0) {
            std::ranges::fill(target, Rgba{0, 0, 0, 255});
            if (is_fatal(decode())) refuse();
        }
        image.pixels = pixels.finish();
        return image;
    });
}

}  // namespace urtext
