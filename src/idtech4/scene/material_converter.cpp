#include "idtech4/scene/material_converter.hpp"

#include "core/unless_broken.hpp"
#include "image/pixel_work.hpp"
#include "scene/building.hpp"

namespace urtext::idtech4 {
namespace {

/// In 256 steps from 0 to 1, as a graphics card takes it.
Vec3 tint_of(const Vec4& color) {
    const auto share = [&](std::size_t i) { return static_cast<float>(nearest_level(255 * color[i])) / 255; };
    return {share(0), share(1), share(2)};
}

scene::Treatment treatment_of(const MaterialStage& stage) {
    return stage.lighting == Lighting::ambient
               ? scene::Treatment::for_blending(stage.source_factor, stage.destination_factor)
               : scene::Treatment();
}

scene::Treatment with_tint(scene::Treatment treatment, const Vec4& color) {
    const Vec3 tint = tint_of(color);
    const float share = treatment.weighs_by_alpha ? tint_of({color[3]})[0] : 1;
    for (std::size_t i = 0; i < 3; ++i) treatment.gain[i] *= tint[i] * share;
    return treatment;
}

}  // namespace

std::int32_t MaterialConverter::picture_of(const MaterialStage& stage, const scene::Treatment& treatment) {
    const auto& [name, texture] = materials_.image(stage);
    return texture ? images_.add(name, *texture, treatment) : scene::none;
}

scene::Material MaterialConverter::sky_of(const std::string& name, const MaterialStage& stage,
                                          const Vec4& color) {
    const MaterialCache::Cube cube = materials_.cube(stage.image);
    std::array<Image, 6> images;
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (cube.textures[i] != nullptr)
            images[i] = with_tint({}, color).applied_to(
                unless_broken(first_level_of(*cube.textures[i])).value_or(Image()));
    }
    const scene::Panorama panorama(std::ranges::max(images, {}, &Image::width).width);
    sky_budget_.spend(panorama.texels(), "pixels of skies");
    return scene::sky_material(scene_, name, panorama.paint(*cube.faces, images));
}

void MaterialConverter::set_color(scene::Material& made, const Material& material, const Shown& shown) {
    const MaterialStage& stage = *shown.stage;
    const bool is_stand_in = materials_.is_stand_in(made.name);
    const bool is_see_through = material.coverage == Coverage::translucent && !is_stand_in;
    // A lit surface that is translucent adds its light to what lies behind.
    const scene::Treatment blending =
        stage.lighting == Lighting::diffuse ? scene::Treatment{scene::Mixing::added} : treatment_of(stage);
    if (is_see_through) {
        made.alpha = scene::AlphaMode::blend;
        made.mixing = blending.mixing;
    }
    if (stage.lighting == Lighting::ambient && !is_stand_in) made.shading = scene::Shading::unlit;
    made.clamps = stage.wrapping != Wrapping::repeats;
    if (made.mixing != scene::Mixing::normal) {
        made.color_picture = picture_of(stage, with_tint(blending, shown.values.color));
    } else {
        made.color_picture = picture_of(stage);
        const auto [red, green, blue] = scene::to_linear(tint_of(shown.values.color));
        made.color = {red, green, blue, is_see_through ? shown.values.color[3] : 1};
    }
    // Without its image, what is blended would be a white patch.
    if (is_see_through && made.color_picture == scene::none) made.color[3] = 0;
    if (stage.has_alpha_test && made.mixing == scene::Mixing::normal) made.alpha = scene::AlphaMode::mask;
    made.alpha_cutoff = shown.values.alpha_threshold;
}

void MaterialConverter::set_relief(scene::Material& made, std::span<const Shown> stages) {
    // These give about the width and the strength of the engine's highlight.
    constexpr float roughness = 0.55f;
    constexpr float gloss = 8;
    made.specular = {};
    for (const auto& [stage, values] : stages) {
        if (stage->lighting == Lighting::bump && made.normal_picture == scene::none &&
            stage->image.text != "_flat")
            made.normal_picture = picture_of(*stage, scene::Treatment::for_normals());
        if (stage->lighting != Lighting::specular || made.specular_picture != scene::none) continue;
        made.specular_picture = picture_of(*stage);
        if (made.specular_picture == scene::none) continue;
        made.specular = scene::to_linear(tint_of(values.color)) * gloss;
        made.roughness = roughness;
    }
}

void MaterialConverter::set_glow(scene::Material& made, std::span<const Shown> stages, const Shown& shown) {
    for (const Shown& other : stages) {
        const scene::Treatment blending = treatment_of(*other.stage);
        if (&other == &shown || blending.mixing != scene::Mixing::added ||
            other.values.moved != shown.values.moved || tint_of(other.values.color) == Vec3{} ||
            made.emission_picture != scene::none || made.alpha == scene::AlphaMode::blend)
            continue;
        made.emission_picture = picture_of(
            *other.stage, with_tint({.weighs_by_alpha = blending.weighs_by_alpha}, other.values.color));
    }
    if (made.emission_picture != scene::none) {
        made.emission = {1, 1, 1};
        if (made.shading == scene::Shading::unlit) made.shading = scene::Shading::prelit;
    } else if (const auto found = ambience_.find(made.name);
               found != ambience_.end() && made.shading == scene::Shading::lit) {
        // glTF has no ambient light.
        const float share =
            scene::to_linear(found->second) * std::max({made.color[0], made.color[1], made.color[2]});
        made.emission = {share, share, share};
        made.emission_picture = made.color_picture;
    }
}

ConvertedMaterial MaterialConverter::convert(const std::string& name, std::span<const StageValues> values) {
    const Material& material = materials_.material(name);
    std::vector<Shown> stages;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const MaterialStage& stage = material.stages[i];
        if (values[i].is_active && is_sky_stage(stage))
            return {scene::append(scene_.materials, sky_of(name, stage, values[i].color))};
        if (values[i].is_active && is_plain_stage(stage)) stages.push_back({&stage, values[i]});
    }
    const auto lighting_of = [](const Shown& one) { return one.stage->lighting; };
    auto shown = std::ranges::find(stages, Lighting::diffuse, lighting_of);
    if (shown == stages.end()) shown = std::ranges::find(stages, Lighting::ambient, lighting_of);
    if (shown == stages.end() && (material.stages.empty() || material.coverage == Coverage::translucent))
        return {};
    scene::Material made{.name = name, .is_two_sided = material.two_sided};
    made.casts_shadows = material.casts_shadows || materials_.is_stand_in(name);
    if (shown == stages.end()) {
        made.color = {0, 0, 0, 1};
    } else {
        set_color(made, material, *shown);
        set_glow(made, stages, *shown);
    }
    if (made.shading == scene::Shading::lit) set_relief(made, stages);
    return {scene::append(scene_.materials, std::move(made)),
            shown == stages.end() ? StageValues() : shown->values};
}

const ConvertedMaterial& MaterialConverter::of(const std::string& name, const Parameters& parameters) {
    const Material& material = materials_.material(name);
    term_budget_.spend(64 * (material.expressions.terms.size() + material.stages.size()),
                       "terms of materials' expressions");
    const std::vector<StageValues> values = materials_.evaluator().usual_values(material, parameters);
    std::vector<std::uint8_t> look;
    for (const StageValues& stage : values) {
        look.push_back(stage.is_active ? 1 : 0);
        for (const float share : stage.color) look.push_back(nearest_level(255 * share));
    }
    const auto [entry, is_new] = converted_.try_emplace({name, std::move(look)});
    if (is_new) entry->second = convert(name, values);
    return entry->second;
}

}  // namespace urtext::idtech4
