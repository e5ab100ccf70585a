#include "quake3/scene/material_converter.hpp"

#include <cmath>

#include "quake3/scene/flattening.hpp"
#include "quake3/scene/panorama.hpp"
#include "scene/sky.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::int32_t lightmap_side = 128;
// In the atlas, each lightmap has a border of one repeated texel in place of clamping.
constexpr std::int32_t cell_side = lightmap_side + 2;

scene::Mixing mixing_of(const Stage& stage) {
    return scene::Treatment::for_blending(stage.source_factor, stage.destination_factor).mixing;
}

bool fades_by_vertex(const Stage& stage) {
    return stage.alpha == Stage::Generator::vertex || stage.alpha == Stage::Generator::one_minus_vertex;
}

bool is_layer(const Stage& stage) {
    return stage.source == Stage::Source::images && fades_by_vertex(stage) &&
           stage.source_factor == BlendFactor::source_alpha &&
           stage.destination_factor == BlendFactor::one_minus_source_alpha;
}

// The stage whose coordinates are exported. An image that is fixed to the surface beats one that moves or
// mirrors, and a later one covers an earlier.
const Stage* representative_stage(std::span<const Stage> stages) {
    const Stage* best = nullptr;
    const auto merit = [&](const Stage& stage) {
        const bool is_cut_out = &stage == stages.data() && stage.alpha_test != Stage::AlphaTest::none;
        return std::tuple(is_cut_out, !stage.is_detail, stage.coordinates != Stage::Coordinates::environment,
                          mixing_of(stage) != scene::Mixing::added, -std::ssize(stage.modifiers));
    };
    for (const Stage& stage : stages) {
        if (stage.source != Stage::Source::images || is_lightmap(stage)) continue;
        if (best == nullptr || merit(stage) > merit(*best) ||
            (merit(stage) == merit(*best) && mixing_of(stage) != scene::Mixing::multiplied))
            best = &stage;
    }
    return best;
}

}  // namespace

std::int32_t MaterialConverter::add_image(const std::string& image) {
    const auto found = pictures_.images.find(image);
    return found == pictures_.images.end()
               ? scene::none
               : images_.add(image, found->second, {}, pictures_.image_files.at(image));
}

std::int32_t MaterialConverter::add_computed(const std::string& name, Image image) {
    const auto [entry, is_new] =
        computed_.try_emplace({fast_hash(to_texture(image).levels[0].bytes()), image.width});
    if (is_new) entry->second = scene::append(scene_.pictures, {name, std::move(image)});
    return entry->second;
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

void MaterialConverter::set_surface(scene::Material& made, std::span<const Stage> stages,
                                    const Stage& shown) {
    Flattened flat = flatten(stages, shown, pictures_.images, pixel_budget_);
    made.color_picture = flat.color.pixels.empty() ? add_image(shown.images[0])
                                                   : add_computed(made.name, std::move(flat.color));
    made.clamps = shown.clamps;
    made.mixing = flat.mixing;
    if (std::ranges::all_of(stages, &Stage::blends)) {
        made.alpha = scene::AlphaMode::blend;
    } else if (&shown == stages.data() && shown.alpha_test != Stage::AlphaTest::none &&
               shown.alpha_test != Stage::AlphaTest::below_128) {
        made.alpha = scene::AlphaMode::mask;
        made.alpha_cutoff = shown.alpha_test == Stage::AlphaTest::above_0 ? 0.5f / 255 : 0.5f;
    }
    if (made.mixing == scene::Mixing::added) made.emission_picture = made.color_picture;
    if (!flat.glow.pixels.empty())
        made.emission_picture = add_computed(made.name + " glow", std::move(flat.glow));
    if (made.emission_picture != scene::none) made.emission = {1, 1, 1};
}

ConvertedMaterial MaterialConverter::convert_stages(scene::Material made, std::span<const Stage> stages,
                                                    std::int32_t lightmap) {
    ConvertedMaterial converted;
    if (const Stage* const shown = representative_stage(stages)) {
        set_surface(made, stages, *shown);
        converted.shown = *shown;
        // A reflection is taken from one place, which suits a model but not a wall.
        if (shown->coordinates == Stage::Coordinates::environment && lightmap != unlit)
            converted.shown.coordinates = Stage::Coordinates::texture;
        const auto lit = std::ranges::find_if(stages, takes_vertex_light);
        Stage coloring{.color = lit != stages.end() ? lit->color : Stage::Generator::identity,
                       .alpha = Stage::Generator::constant,
                       .constant = {1, 1, 1, 1}};
        if (coloring.color == Stage::Generator::lighting_diffuse && made.shading == scene::Shading::lit)
            coloring.color = Stage::Generator::identity;
        if (made.alpha == scene::AlphaMode::blend && fades_by_vertex(stages[0]))
            coloring.alpha = stages[0].alpha;
        if (coloring.color != Stage::Generator::identity || coloring.alpha != Stage::Generator::constant)
            converted.coloring = coloring;
    }
    if (const auto light = std::ranges::find_if(stages, is_lightmap); light != stages.end()) {
        converted.has_lightmap = light->source == Stage::Source::lightmap && lightmap >= 0;
        if (converted.has_lightmap) made.lightmap = atlas();
        if (light->source == Stage::Source::images) made.lightmap = add_image(light->images[0]);
    }
    converted.has_second_coordinates = made.lightmap != scene::none;
    converted.material = scene::append(scene_.materials, std::move(made));
    return converted;
}

ConvertedMaterial MaterialConverter::convert(const Material& material, std::int32_t lightmap) {
    if (material.sky) {
        const Image panorama = panorama_of(material, pictures_.images, pixel_budget_);
        return {scene::append(scene_.materials, scene::sky_material(scene_, material.name, panorama))};
    }
    if (material.stages.empty() && material.origin != Material::Origin::placeholder) return {};
    // A layer is converted as if it were opaque, with the stages that follow it.
    std::vector<std::vector<Stage>> layers(1);
    for (Stage stage : stages_of(material, lightmap)) {
        if (is_layer(stage) && !layers[0].empty() && !layers[0][0].blends()) {
            stage.source_factor = BlendFactor::one;
            stage.destination_factor = BlendFactor::zero;
            layers.push_back({std::move(stage)});
        } else {
            for (std::vector<Stage>& layer : layers) layer.push_back(stage);
        }
    }
    scene::Material made{.name = material.name,
                         .is_two_sided = material.drawn_sides != Material::Sides::front,
                         .shading = pictures_.shading};
    ConvertedMaterial converted = convert_stages(made, layers[0], lightmap);
    for (std::size_t i = 1; i < layers.size(); ++i) {
        made.name = fmt::format("{} layer {}", material.name, i);
        made.alpha = scene::AlphaMode::blend;
        converted.layers.push_back(convert_stages(made, layers[i], lightmap));
    }
    return converted;
}

const ConvertedMaterial& MaterialConverter::of(const Material& material, std::int32_t lightmap) {
    const auto [entry, is_new] =
        converted_.try_emplace({material.name, material.sky ? 0 : std::min(lightmap, 0)});
    if (is_new) entry->second = convert(material, lightmap);
    return entry->second;
}

void MaterialConverter::add_drawn(scene::Primitive& primitive, const DrawSurface& surface,
                                  const ConvertedMaterial& converted, std::int32_t lightmap,
                                  const ModelLight& light) const {
    scene::add_clockwise(primitive, surface.indices);
    for (const DrawVertex& vertex : surface.vertices) {
        primitive.positions.push_back(scene::point_from_z_up(vertex.position));
        primitive.normals.push_back(scene::direction_from_z_up(vertex.normal));
        primitive.coordinates.push_back(coordinates_of(converted.shown, vertex, {.eye = {96, 0, 32}}));
        if (converted.has_second_coordinates)
            primitive.second_coordinates.push_back(
                converted.has_lightmap ? in_atlas(lightmap, vertex.lightmap) : vertex.lightmap);
        if (converted.coloring)
            primitive.colors.push_back(color_of(*converted.coloring, vertex, {.light = light}));
    }
}

}  // namespace urtext::quake3
