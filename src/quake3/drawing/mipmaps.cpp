#include "image/resample.hpp"
#include "quake3/drawing/shading.hpp"

namespace urtext::quake3 {

Texture with_mipmaps(const Texture& image) {
    const Sides given{image.width, image.height};
    if (image.format != TexelFormat::color || image.levels.size() != 1 ||
        image.levels[0].size() != std::size_t{4} * given[0] * given[1])
        return image;
    Sides sides = rounded_down(given);
    Texture made{.width = sides[0], .height = sides[1]};
    made.levels.push_back(sides == given ? image.levels[0]
                                         : resampled(image.levels[0].bytes(), given, sides));
    for (; sides[0] > 1 || sides[1] > 1; sides = halved(sides), ++made.level_count)
        made.levels.push_back(resampled(made.levels.back().bytes(), sides, halved(sides)));
    return made;
}

}  // namespace urtext::quake3
