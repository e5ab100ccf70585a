// A game's images as the pictures of a scene.
#pragma once

#include <map>

#include "core/work_budget.hpp"
#include "image/color.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/image/blend.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// A colour that is added or multiplied, as one that is blended by its alpha. It must be clamped.
inline Color with_alpha_for(Mixing mixing, const Color& color) {
    if (mixing == Mixing::added)
        return (color * (1 / std::max(color.most(), 0.5f / 255))).with_alpha(color.most());
    return mixing == Mixing::multiplied ? (color - Color::all(color.least())).with_alpha(1 - color.least())
                                        : color;
}

/// What an image goes through, to do in glTF what it does in its game.
struct Treatment {
    static Treatment for_blending(BlendFactor source, BlendFactor destination);
    /// For a normal map whose green points down the image.
    static Treatment for_normals() { return {.flips_green = true}; }

    Image applied_to(const Image& image) const;

    friend auto operator<=>(const Treatment&, const Treatment&) = default;

    Mixing mixing = Mixing::normal;
    Vec3 gain{1, 1, 1};  ///< Of its stored levels. No part is NaN.
    bool weighs_by_alpha = false;
    bool inverts = false;
    bool flips_green = false;
};

/// Throws a Failure for a broken JPEG.
Image pixels_of(const Picture& picture);

/// Adds each image to a scene once.
class ImageTable {
public:
    /// An image keeps its JPEG file, if `files` has that.
    ImageTable(Scene& scene, SearchPath files) : scene_(scene), files_(std::move(files)) {}

    /// Returns the picture's index, or `none` with a warning if the texture cannot be decoded. `search_name`
    /// is the name under which the search path finds the file, if that is another.
    std::int32_t add(const std::string& file, const Texture& texture, const Treatment& treatment = {},
                     std::string_view search_name = {});

private:
    Scene& scene_;
    SearchPath files_;
    std::map<std::pair<std::string, Treatment>, std::int32_t> added_;
    WorkBudget budget_ = WorkBudget::of(limits::computed_pixels);
};

}  // namespace urtext::scene
