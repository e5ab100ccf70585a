#include "quake3/scene/panorama.hpp"

#include "image/sampling.hpp"
#include "quake3/drawing/shading.hpp"
#include "quake3/scene/blending.hpp"
#include "scene/sky.hpp"

namespace urtext::quake3 {
namespace {

/// It has no clouds.
constexpr std::size_t bottom = 5;

/// One stage, with the coordinates that it has at each corner of the sky's cells.
class Cloud {
public:
    Cloud(const Stage& stage, Image image, const DrawSurface& layer)
        : stage_(&stage), image_(std::move(image)), tint_(Color::of(color_of(stage, layer.vertices[0], {}))) {
        for (const DrawVertex& vertex : layer.vertices) corners_.push_back(coordinates_of(stage, vertex, {}));
    }

    void cover(std::span<const scene::SkyRun> runs, std::span<Rgba> scratch, ScreenRow& screen) const {
        for (const auto& [face, from, to, texels] : runs) {
            if (face != bottom)
                sample_line(image_, coordinates_at(face, from), coordinates_at(face, to), stage_->clamps,
                            texels.of(scratch));
        }
        screen.blend(*stage_, scratch, tint_);
    }

private:
    Vec2 coordinates_at(std::size_t face, const Vec2& place) const {
        constexpr std::size_t side = sky_cells + 1;
        const float x = std::clamp(place[0], 0.0f, 0.9999f) * sky_cells;
        const float y = std::clamp(1 - place[1], 0.0f, 0.9999f) * sky_cells;
        const auto column = static_cast<std::int32_t>(x);
        const auto row = static_cast<std::int32_t>(y);
        const Vec2* const corner = &corners_[(sky_face_order[face] * side + row) * side + column];
        const auto between = [](const Vec2& from, const Vec2& to, float share) {
            return Vec2{from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share};
        };
        const float across = x - static_cast<float>(column);
        return between(between(corner[0], corner[1], across), between(corner[side], corner[side + 1], across),
                       y - static_cast<float>(row));
    }

    const Stage* stage_;
    Image image_;
    Color tint_;
    std::vector<Vec2> corners_;
};

}  // namespace

Image panorama_of(const Material& sky, const std::map<std::string, Texture>& images, WorkBudget& budget) {
    std::array<Image, 6> box;
    std::int32_t side = 0;
    for (std::size_t i = 0; i < box.size(); ++i) {
        box[i] = image_named(sky.sky->outer_box[sky_face_order[i]], images);
        side = std::max(side, box[i].width);
    }
    const DrawSurface layer = cloud_layer(sky.sky->cloud_height, {}, 1);
    std::vector<Cloud> clouds;
    for (const Stage& stage : sky.stages) {
        Image image = stage.source == Stage::Source::images ? image_named(stage.images[0], images) : Image();
        if (image.pixels.empty()) continue;
        side = std::max(side, std::min(image.width, 224));
        clouds.emplace_back(stage, std::move(image), layer);
    }
    const scene::Panorama panorama(side);
    budget.spend(std::uint64_t{panorama.texels()} * (clouds.size() + 1), "pixels of skies");
    if (clouds.empty()) return panorama.paint(scene::upright_faces, box);
    ScreenRow screen;
    std::vector<Rgba> scratch;
    return panorama.paint(scene::upright_faces, box,
                          [&](std::span<const scene::SkyRun> runs, std::span<Rgba> row) {
                              if (std::ranges::count(runs, bottom, &scene::SkyRun::face) == std::ssize(runs))
                                  return;
                              scratch.resize(row.size());
                              screen.clear(row.size(), 0);
                              screen.blend({}, row, Color::all(1));
                              for (const Cloud& cloud : clouds) cloud.cover(runs, scratch, screen);
                              for (const scene::SkyRun& run : runs) {
                                  for (std::int32_t i = run.texels.first;
                                       i < run.texels.first + run.texels.count && run.face != bottom; ++i)
                                      row[i] = screen[i].texel();
                              }
                          });
}

}  // namespace urtext::quake3
