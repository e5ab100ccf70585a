#pragma once

#include <memory>

#include <stb/stb_image.h>

#include "urtext/image/image.hpp"

namespace urtext::testing {

/// Over all bytes. Huge if the sizes differ.
inline double mean_difference_from_stb(const Image& image, Bytes file) {
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> theirs(
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, &channels, 4),
        stbi_image_free);
    if (!theirs || width != image.width || height != image.height) return 999;
    const std::size_t size = 4 * image.pixels.size();
    const auto* const ours = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
    double sum = 0;
    for (std::size_t i = 0; i < size; ++i) sum += std::abs(ours[i] - theirs.get()[i]);
    return sum / static_cast<double>(size);
}

}  // namespace urtext::testing
