// glTF has one image of each kind where a material has any number of stages.
#pragma once

#include "idtech4/drawing/material_cache.hpp"
#include "scene/pictures.hpp"

namespace urtext::idtech4 {

struct ConvertedMaterial {
    std::int32_t material = scene::none;  ///< `none` if it is not drawn.
    StageValues shown = {};               ///< Of the stage that gives the colour, and moves the coordinates.
};

/// Adds materials to a scene as they are met. Its functions throw a Failure.
class MaterialConverter {
public:
    /// `ambience` has, by a material's name, the level of the ambient light on its surfaces.
    MaterialConverter(scene::Scene& scene, MaterialCache& materials, std::map<std::string, float> ambience)
        : scene_(scene),
          materials_(materials),
          images_(scene, materials.declarations().files()),
          ambience_(std::move(ambience)) {}

    /// Entities whose parameters come to the same get the same.
    const ConvertedMaterial& of(const std::string& name, const Parameters& parameters);

private:
    struct Shown {
        const MaterialStage* stage;
        StageValues values;
    };

    ConvertedMaterial convert(const std::string& name, std::span<const StageValues> values);
    scene::Material sky_of(const std::string& name, const MaterialStage& stage, const Vec4& color);
    void set_color(scene::Material& made, const Material& material, const Shown& shown);
    void set_relief(scene::Material& made, std::span<const Shown> stages);
    void set_glow(scene::Material& made, std::span<const Shown> stages, const Shown& shown);
    std::int32_t picture_of(const MaterialStage& stage, const scene::Treatment& treatment = {});

    scene::Scene& scene_;
    MaterialCache& materials_;
    scene::ImageTable images_;
    std::map<std::string, float> ambience_;
    std::map<std::pair<std::string, std::vector<std::uint8_t>>, ConvertedMaterial> converted_;
    WorkBudget sky_budget_ = WorkBudget::of(limits::computed_pixels);
    WorkBudget term_budget_ = WorkBudget::of(limits::computed_pixels);
};

}  // namespace urtext::idtech4
