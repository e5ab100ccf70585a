#pragma once

#include "quake3/dialects.hpp"
#include "urtext/quake3/level.hpp"

namespace urtext::quake3 {

/// The name under which the engine finds the image, or an empty one.
std::string find_image(const SearchPath& files, std::string_view name, const DialectRules& rules);

/// The same for a sound or a model: the name itself if it has one of these extensions, and then each of them
/// in place of its own.
std::string find_among(const SearchPath& files, std::string_view name, std::string_view extensions);

/// The "model2" of a door, a lift or the like, or an empty name.
std::string_view second_model_of(const Entity& entity);

enum class ImageUse {
    stage,
    sky_box,
    unseen,  ///< The engine loads a sky's inner box but never draws it, so a level is whole without it.
};

/// Calls `visit(name, use)` for each image that the engine loads for a material. Loading and packing both go
/// by it.
void for_each_image(auto& material, const auto& visit) {
    for (auto& stage : material.stages) {
        if (stage.source != Stage::Source::images) continue;
        for (auto& image : stage.images) visit(image, ImageUse::stage);
    }
    if (!material.sky) return;
    for (auto& face : material.sky->outer_box) visit(face, ImageUse::sky_box);
    for (auto& face : material.sky->inner_box) visit(face, ImageUse::unseen);
}

bool is_shown(const Bsp& bsp, const Bsp::Surface& surface);
/// For each of bsp.shaders, whether a surface shows it.
std::vector<bool> shown_shaders(const Bsp& bsp);
/// Their names, and those of the fogs.
std::vector<std::string> shown_materials(const Bsp& bsp);

}  // namespace urtext::quake3
