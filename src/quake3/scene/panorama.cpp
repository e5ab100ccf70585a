#include "quake3/scene/panorama.hpp"

#include "core/unless_broken.hpp"
#include "quake3/drawing/shading.hpp"
#include "scene/sky.hpp"

namespace urtext::quake3 {
namespace {

/// From 0 to 1, for colours in levels. The screen has no alpha.
float share_of(BlendFactor factor, const Vec4& source, const Vec4& behind, std::size_t channel) {
    using enum BlendFactor;
    switch (factor) {
        case one:
        case destination_alpha: return 1;
        case source_color: return source[channel] / 255;
        case one_minus_source_color: return 1 - source[channel] / 255;
        case source_alpha: return source[3] / 255;
        case one_minus_source_alpha: return 1 - source[3] / 255;
        case destination_color: return behind[channel] / 255;
        case one_minus_destination_color: return 1 - behind[channel] / 255;
        default: return 0;
    }
}

Image image_named(const std::string& name, const std::map<std::string, Texture>& images) {
    const auto found = images.find(name);
    return found == images.end() ? Image() : unless_broken(first_level_of(found->second)).value_or(Image());
}

/// One stage, with the coordinates that it has at each corner of the sky's cells.
class Cloud {
public:
    Cloud(const Stage& stage, Image image, const DrawSurface& layer) : stage_(&stage), image_(std::move(image)) {
        std::ranges::transform(color_of(stage, layer.vertices[0], {}), tint_.begin(),
                               [](std::uint8_t level) { return static_cast<float>(level) / 255; });
        for (const DrawVertex& vertex : layer.vertices) corners_.push_back(coordinates_of(stage, vertex, {}));
    }

    void cover(Vec4& behind, std::size_t face, const Vec2& place) const {
        Vec4 own = sample_of(image_, coordinates_at(face, place), stage_->clamps);
        for (std::size_t i = 0; i < 4; ++i) own[i] *= tint_[i];
        if (stage_->alpha_test == Stage::AlphaTest::from_128 && own[3] < 128) return;
        for (std::size_t i = 0; i < 3; ++i)
            behind[i] = std::min(own[i] * share_of(stage_->source_factor, own, behind, i) +
                                     behind[i] * share_of(stage_->destination_factor, own, behind, i),
                                 255.0f);
    }

private:
    Vec2 coordinates_at(std::size_t face, const Vec2& place) const {
        constexpr std::size_t side = sky_cells + 1;
        const float x = std::clamp(place[0], 0.0f, 0.9999f) * sky_cells;
        const float y = std::clamp(1 - place[1], 0.0f, 0.9999f) * sky_cells;
        const auto column = static_cast<std::int32_t>(x);
        const auto row = static_cast<std::int32_t>(y);
        const Vec2* const corner = &corners_[(face * side + row) * side + column];
        const auto between = [](const Vec2& from, const Vec2& to, float share) {
            return Vec2{from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share};
        };
        const float across = x - static_cast<float>(column);
        return between(between(corner[0], corner[1], across), between(corner[side], corner[side + 1], across),
                       y - static_cast<float>(row));
    }

    const Stage* stage_;
    Image image_;
    Vec4 tint_{};
    std::vector<Vec2> corners_;
};

}  // namespace

Image panorama_of(const Material& sky, const std::map<std::string, Texture>& images, WorkBudget& budget) {
    std::array<Image, 6> box;
    std::int32_t side = 0;
    for (std::size_t i = 0; i < box.size(); ++i) {
        box[i] = image_named(sky.sky->outer_box[i], images);
        side = std::max(side, box[i].width);
    }
    const DrawSurface layer = cloud_layer(sky.sky->cloud_height, {}, 1);
    std::vector<Cloud> clouds;
    for (const Stage& stage : sky.stages) {
        Image image = stage.source == Stage::Source::images ? image_named(stage.images[0], images) : Image();
        if (image.pixels.empty()) continue;
        side = std::max(side, std::min(image.width, 256));
        clouds.emplace_back(stage, std::move(image), layer);
    }
    const scene::Panorama panorama(side);
    budget.spend(panorama.texels() * (clouds.size() + 1), "pixels of skies");
    return panorama.paint(scene::upright_faces, [&](std::size_t face, const Vec2& place) {
        constexpr std::size_t bottom = 5;
        const std::size_t own = sky_face_order[face];
        Vec4 color = box[own].pixels.empty() ? Vec4{} : sample_of(box[own], place, true);
        for (std::size_t i = 0; i < clouds.size() && own != bottom; ++i) clouds[i].cover(color, own, place);
        return color;
    });
}

}  // namespace urtext::quake3
