#include "quake3/level/images.hpp"

#include "core/ascii.hpp"
#include "files/names.hpp"
#include "quake3/material/script.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {

std::string find_image(const SearchPath& files, std::string_view name, const DialectRules& rules) {
    if (name.empty() || (rules.is_ids && name.size() > longest_path)) return {};
    const std::vector<std::string_view> extensions = split_words(rules.image_extensions);
    const std::string_view stem = without_extension(name);
    const std::string written = lower_case(name.substr(stem.size()));
    // The engine keeps an extension that it does not know, as a part of the name.
    const bool is_known = std::ranges::count(extensions, written) > 0;
    if (is_known && rules.is_ids && files.find_if_any(name)) return std::string(name);
    for (const std::string_view extension : extensions) {
        std::string spelling = std::string(is_known ? stem : name).append(extension);
        if ((extension != written || !rules.is_ids) && files.find_if_any(spelling)) return spelling;
    }
    return {};
}

std::string find_among(const SearchPath& files, std::string_view name, std::string_view extensions) {
    if (has_extension_among(name, extensions) && files.find_if_any(name)) return std::string(name);
    for (const std::string_view extension : split_words(extensions)) {
        std::string spelling = std::string(without_extension(name)).append(extension);
        if (files.find_if_any(spelling)) return spelling;
    }
    return {};
}

std::string_view second_model_of(const Entity& entity) {
    return starts_without_case(entity.find("classname").value_or(""), "func_")
               ? entity.find("model2").value_or("")
               : "";
}

bool is_shown(const Bsp& bsp, const Bsp::Surface& surface) {
    constexpr std::int32_t no_draw = 0x80;
    return surface.type != Bsp::SurfaceType::patch ||
           (bsp.shaders[surface.shader].surface_flags & no_draw) == 0;
}

std::vector<bool> shown_shaders(const Bsp& bsp) {
    std::vector<bool> shown(bsp.shaders.size());
    for (const Bsp::Surface& surface : bsp.surfaces) {
        if (is_shown(bsp, surface)) shown[surface.shader] = true;
    }
    return shown;
}

std::vector<std::string> shown_materials(const Bsp& bsp) {
    std::vector<std::string> names;
    const std::vector<bool> shown = shown_shaders(bsp);
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (shown[i]) names.emplace_back(bsp.shaders[i].name.text());
    }
    for (const Bsp::Fog& fog : bsp.fogs) names.emplace_back(fog.shader.text());
    return names;
}

}  // namespace urtext::quake3
