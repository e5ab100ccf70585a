#pragma once

#include <algorithm>

#include "urtext/files/search_path.hpp"
#include "urtext/quake3/level.hpp"

namespace urtext::quake3 {

/// The name under which the engine finds the image, or an empty one.
std::string find_image(const SearchPath& files, std::string_view name);

/// For each of bsp.shaders, whether a surface shows it.
std::vector<bool> shown_shaders(const Bsp& bsp);

/// `material` may be constant or not. A sky's names may be empty.
void for_each_image(auto& material, const auto& visit) {
    for (auto& stage : material.stages) {
        if (stage.source == Stage::Source::images) std::ranges::for_each(stage.images, visit);
    }
    if (!material.sky) return;
    std::ranges::for_each(material.sky->outer_box, visit);
    std::ranges::for_each(material.sky->inner_box, visit);
}

}  // namespace urtext::quake3
