#pragma once

#include "urtext/files/search_path.hpp"
#include "urtext/quake3/level.hpp"

namespace urtext::quake3 {

/// The name under which the engine finds the image, or an empty one.
std::string find_image(const SearchPath& files, std::string_view name);

/// For each of bsp.shaders, whether a surface shows it.
std::vector<bool> shown_shaders(const Bsp& bsp);

}  // namespace urtext::quake3
