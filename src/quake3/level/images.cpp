#include "quake3/level/images.hpp"

#include "core/ascii.hpp"
#include "quake3/dialects.hpp"
#include "quake3/material/script.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {

std::string find_image(const SearchPath& files, std::string_view name) {
    static const std::vector<std::string_view> extensions = split_words(default_dialect.image_extensions);
    if (name.empty()) return {};
    const std::string_view stem = without_extension(name);
    const std::string written = lower_case(name.substr(stem.size()));
    // The engine keeps an extension that it does not know, as a part of the name.
    const bool is_known = std::ranges::count(extensions, written) > 0;
    if (is_known && files.find_if_any(name)) return std::string(name);
    for (const std::string_view extension : extensions) {
        std::string spelling = std::string(is_known ? stem : name).append(extension);
        if (extension != written && files.find_if_any(spelling)) return spelling;
    }
    return {};
}

std::vector<bool> shown_shaders(const Bsp& bsp) {
    std::vector<bool> is_shown(bsp.shaders.size());
    for (const Bsp::Surface& surface : bsp.surfaces) {
        constexpr std::int32_t no_draw = 0x80;
        if (surface.type != Bsp::SurfaceType::patch ||
            (bsp.shaders[surface.shader].surface_flags & no_draw) == 0)
            is_shown[surface.shader] = true;
    }
    return is_shown;
}

}  // namespace urtext::quake3
