#pragma once

#include "formats/exporter.hpp"
#include "urtext/xna/monogame_effect.hpp"

namespace urtext::formats {

/// Each shader as assembly and as GLSL, named for its technique and pass, or for the parameter that holds it.
/// `label` tells the effect from an asset's other media.
void add_shader_files(Exporter& exporter, const std::string& label, const xna::Effect& effect);
/// Each shader once, as it is stored, named for the first pass that uses it.
void add_shader_files(Exporter& exporter, const std::string& label, const xna::MonoGameEffect& effect);

}  // namespace urtext::formats
