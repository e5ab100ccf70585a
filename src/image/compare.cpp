#include "urtext/image/compare.hpp"

#include "core/failure.hpp"
#include "image/texel_formats.hpp"

namespace urtext {

Result<PictureComparison> compare_pictures(const Image& first, const Image& second,
                                           const PictureCompareOptions& options) {
    return guarded({}, [&] {
        check_is_whole(first);
        check_is_whole(second);
        if (first.width != second.width || first.height != second.height)
            fail(ErrorCode::invalid_argument, {}, "the images are {} by {} and {} by {}", first.width,
                 first.height, second.width, second.height);
        PictureComparison comparison;
        std::vector<Rgba> marks(first.pixels.size());
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const Rgba& a = first.pixels[i];
            const Rgba& b = second.pixels[i];
            int difference = 0;
            for (std::size_t channel = 0; channel < a.size(); ++channel)
                difference = std::max(difference, std::abs(a[channel] - b[channel]));
            const auto grey = static_cast<std::uint8_t>((a[0] + a[1] + a[2]) / 9);
            marks[i] = difference == 0 ? Rgba{grey, grey, grey, 255} : Rgba{255, 255, 0, 255};
            if (difference > 0 || a != options.background) ++comparison.counted;
            if (difference > 0) ++comparison.differing;
            if (difference > options.tolerance) {
                ++comparison.beyond_tolerance;
                marks[i] = {255, 0, 0, 255};
            }
            comparison.largest_difference = std::max(comparison.largest_difference, difference);
        }
        comparison.difference = {first.width, first.height, std::move(marks)};
        return comparison;
    });
}

}  // namespace urtext
