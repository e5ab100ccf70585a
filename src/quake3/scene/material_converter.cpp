#include "quake3/scene/material_converter.hpp"

#include <cmath>

#include "quake3/scene/panorama.hpp"
#include "scene/sky.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::int32_t lightmap_side = 128;
// In the atlas, each lightmap has a border of one repeated texel in place of clamping.
constexpr std::int32_t cell_side = lightmap_side + 2;

scene::Treatment treatment_of(const Stage& stage) {
    return scene::Treatment::for_blending(stage.source_factor, stage.destination_factor);
}

bool adds(const Stage& stage) {
    return treatment_of(stage).mixing == scene::Mixing::added;
}

bool multiplies(const Stage& stage) {
    return treatment_of(stage).mixing == scene::Mixing::multiplied;
}

/// What does not depend on the vertex. A wave is taken where it is fairly bright.
Vec4 tint_of(const Stage& stage) {
    Vec4 tint{};
    for (std::size_t i = 0; i < 4; ++i) {
        const Stage::Generator generator = i < 3 ? stage.color : stage.alpha;
        const Wave& wave = i < 3 ? stage.color_wave : stage.alpha_wave;
        float share = generator == Stage::Generator::constant ? stage.constant[i] : 1;
        if (generator == Stage::Generator::wave) share = wave.base + std::abs(wave.amplitude) / 2;
        tint[i] = static_cast<float>(level_of(share)) / 255;
    }
    return tint;
}

/// For a stage that is added or multiplied, whose tint must therefore be in its picture.
scene::Treatment with_tint(scene::Treatment treatment, const Stage& stage) {
    const Vec4 tint = tint_of(stage);
    for (std::size_t i = 0; i < 3; ++i) treatment.gain[i] *= tint[i] * (treatment.weighs_by_alpha ? tint[3] : 1);
    return treatment;
}

bool is_light(const Stage& stage) {
    return stage.coordinates == Stage::Coordinates::lightmap;
}

// The stage to export. An image that is fixed to the surface beats one that moves or mirrors, and a later one
// covers an earlier.
const Stage* representative_stage(const std::vector<Stage>& stages) {
    const Stage* best = nullptr;
    const auto merit = [&](const Stage& stage) {
        const bool is_cut_out = &stage == stages.data() && stage.alpha_test != Stage::AlphaTest::none;
        // A layer that is blended by vertex alpha, as in terrain, covers only part of the surface.
        const bool is_partial =
            stage.blends() && stage.alpha == Stage::Generator::vertex && &stage != stages.data();
        return std::tuple(is_cut_out, stage.coordinates != Stage::Coordinates::environment, !adds(stage),
                          !is_partial, stage.modifiers.empty());
    };
    for (const Stage& stage : stages) {
        if (stage.source != Stage::Source::images || is_light(stage)) continue;
        if (best == nullptr || merit(stage) > merit(*best) ||
            (merit(stage) == merit(*best) && !multiplies(stage)))
            best = &stage;
    }
    return best;
}

}  // namespace

std::int32_t MaterialConverter::add_image(const std::string& image, const scene::Treatment& treatment) {
    const auto found = pictures_.images.find(image);
    return found == pictures_.images.end()
               ? scene::none
               : images_.add(image, found->second, treatment, pictures_.image_files.at(image));
}

std::array<std::int32_t, 2> MaterialConverter::atlas_cells() const {
    const auto count = static_cast<std::int32_t>(pictures_.lightmaps.size());
    const auto columns = static_cast<std::int32_t>(std::ceil(std::sqrt(count)));
    return {columns, (count + columns - 1) / columns};
}

std::int32_t MaterialConverter::atlas() {
    if (atlas_ != scene::none) return atlas_;
    const auto [columns, rows] = atlas_cells();
    const std::size_t width = std::size_t{1} * columns * cell_side;
    std::vector<Rgba> pixels(width * rows * cell_side, Rgba{0, 0, 0, 255});
    const auto within = [](std::int32_t place) { return std::clamp(place - 1, 0, lightmap_side - 1); };
    for (std::size_t i = 0; i < pictures_.lightmaps.size(); ++i) {
        const Image lightmap = lightmap_image(pictures_.lightmaps[i]);
        for (std::int32_t y = 0; y < cell_side; ++y) {
            for (std::int32_t x = 0; x < cell_side; ++x)
                pixels[(i / columns * cell_side + y) * width + i % columns * cell_side + x] =
                    lightmap.pixels[within(y) * lightmap_side + within(x)];
        }
    }
    return atlas_ = scene::append(
               scene_.pictures,
               scene::Picture{"lightmaps", Image{columns * cell_side, rows * cell_side, std::move(pixels)}});
}

Vec2 MaterialConverter::in_atlas(std::int32_t lightmap, const Vec2& coordinates) const {
    const std::array<std::int32_t, 2> cells = atlas_cells();
    const std::array cell{lightmap % cells[0], lightmap / cells[0]};
    Vec2 place{};
    for (std::size_t i = 0; i < 2; ++i)
        place[i] = (static_cast<float>(cell[i] * cell_side + 1) +
                    std::clamp(coordinates[i], 0.0f, 1.0f) * lightmap_side) /
                   static_cast<float>(cells[i] * cell_side);
    return place;
}

void MaterialConverter::set_surface(scene::Material& made, const std::vector<Stage>& stages,
                                    const Stage& shown) {
    const bool is_see_through = std::ranges::all_of(stages, &Stage::blends);
    if (is_see_through) made.mixing = treatment_of(shown).mixing;
    const bool is_mixed = made.mixing != scene::Mixing::normal;
    made.color_picture = add_image(shown.images[0], is_mixed ? with_tint(treatment_of(shown), shown) : scene::Treatment());
    made.clamps = shown.clamps;
    if (!is_mixed) {
        const Vec4 tint = tint_of(shown);
        std::ranges::transform(std::span(tint).first<3>(), made.color.begin(), [](float share) { return scene::to_linear(share); });
        if (is_see_through) made.color[3] = tint[3];
    }
    if (is_see_through) made.alpha = scene::AlphaMode::blend;
    if (!is_see_through && &shown == stages.data() && shown.alpha_test != Stage::AlphaTest::none &&
        shown.alpha_test != Stage::AlphaTest::below_128) {
        made.alpha = scene::AlphaMode::mask;
        made.alpha_cutoff = shown.alpha_test == Stage::AlphaTest::above_0 ? 0.5f / 255 : 0.5f;
    }

    if (made.mixing == scene::Mixing::added) made.emission_picture = made.color_picture;
    for (const Stage& stage : stages) {
        if (!is_see_through && &stage != &shown && stage.source == Stage::Source::images && adds(stage) &&
            stage.coordinates == shown.coordinates && stage.modifiers.empty() && shown.modifiers.empty())
            made.emission_picture = add_image(stage.images[0], with_tint({.weighs_by_alpha = treatment_of(stage).weighs_by_alpha}, stage));
    }
    if (made.emission_picture != scene::none) made.emission = {1, 1, 1};
}

ConvertedMaterial MaterialConverter::convert(const Material& material, std::int32_t lightmap) {
    if (material.stages.empty() && !material.sky && material.origin != Material::Origin::placeholder)
        return {};
    if (material.sky)
        return {scene::append(scene_.materials, scene::sky_material(scene_, material.name,
                                                                    panorama_of(material, pictures_.images, sky_budget_)))};
    const std::vector<Stage> stages = stages_of(material, lightmap);
    scene::Material made{.name = material.name,
                         .is_two_sided = material.drawn_sides != Material::Sides::front,
                         .shading = pictures_.shading};
    ConvertedMaterial converted;
    if (const Stage* const shown = representative_stage(stages)) {
        set_surface(made, stages, *shown);
        converted.shown = *shown;
        converted.has_colors =
            shown->color == Stage::Generator::vertex || shown->color == Stage::Generator::exact_vertex ||
 (shown->color == Stage::Generator::lighting_diffuse && made.shading == scene::Shading::prelit);
        if (shown->coordinates == Stage::Coordinates::environment)
            converted.shown.coordinates = Stage::Coordinates::texture;
    }
    if (const auto light = std::ranges::find_if(stages, is_light); light != stages.end()) {
        converted.has_lightmap = light->source == Stage::Source::lightmap && lightmap >= 0;
        if (converted.has_lightmap) made.lightmap = atlas();
        if (light->source == Stage::Source::images) made.lightmap = add_image(light->images[0], {.gain = treatment_of(*light).gain});
    }
    converted.has_second_coordinates = made.lightmap != scene::none;
    converted.material = scene::append(scene_.materials, std::move(made));
    return converted;
}

const ConvertedMaterial& MaterialConverter::of(const Material& material, std::int32_t lightmap) {
    const auto [entry, is_new] = converted_.try_emplace({material.name, material.sky ? 0 : std::min(lightmap, 0)});
    if (is_new) entry->second = convert(material, lightmap);
    return entry->second;
}

void MaterialConverter::add_drawn(scene::Primitive& primitive, const DrawSurface& surface,
                                  const ConvertedMaterial& converted, std::int32_t lightmap, const ModelLight& light) const {
    scene::add_clockwise(primitive, surface.indices);
    for (const DrawVertex& vertex : surface.vertices) {
        primitive.positions.push_back(scene::point_from_z_up(vertex.position));
        primitive.normals.push_back(scene::direction_from_z_up(vertex.normal));
        primitive.coordinates.push_back(coordinates_of(converted.shown, vertex, {}));
        if (converted.has_second_coordinates)
            primitive.second_coordinates.push_back(
                converted.has_lightmap ? in_atlas(lightmap, vertex.lightmap) : vertex.lightmap);
        if (!converted.has_colors) continue;
        primitive.colors.push_back(color_of(converted.shown, vertex, {.light = light}));
        if (!converted.shown.blends() || converted.shown.alpha != Stage::Generator::vertex)
            primitive.colors.back()[3] = 255;
    }
}

}  // namespace urtext::quake3
