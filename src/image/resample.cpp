#include "image/resample.hpp"

#include <algorithm>

#include "core/sizes.hpp"

namespace urtext {

Blob resampled(Bytes texels, const Sides& from, const Sides& to) {
    // The engines step along a row in 16.16 bits, and find rows in floating point.
    const std::size_t width = to[0];
    const std::uint64_t step = (std::uint64_t{1} << 16) * from[0] / width;
    const auto row = [&](std::int32_t y, float part) {
        const auto taken = static_cast<std::int32_t>((static_cast<float>(y) + part) *
                                                     static_cast<float>(from[1]) / static_cast<float>(to[1]));
        return texels.subspan(std::size_t{4} * from[0] * std::min(taken, from[1] - 1));
    };
    std::vector<std::uint8_t> made(4 * width * to[1]);
    for (std::int32_t y = 0; y < to[1]; ++y) {
        const Bytes upper = row(y, 0.25f);
        const Bytes lower = row(y, 0.75f);
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t left = 4 * to_size((x * step + step / 4) >> 16);
            const std::size_t right = 4 * to_size((x * step + 3 * (step / 4)) >> 16);
            for (std::size_t i = 0; i < 4; ++i)
                made[4 * (width * y + x) + i] = static_cast<std::uint8_t>(
                    (upper[left + i] + upper[right + i] + lower[left + i] + lower[right + i]) / 4);
        }
    }
    return Blob(std::move(made));
}

}  // namespace urtext
