#pragma once

#include "urtext/draw/xna_device.hpp"
#include "urtext/xna/glsl.hpp"

namespace urtext::draw {

/// The shaders that this effect's kind and switches call for. These throw a Failure.
std::pair<xna::GlslShader, xna::GlslShader> stock_shaders(const StockEffect& effect);
void set_stock_constants(const StockEffect& effect, xna::DeviceState& state);

/// For a device with no shader in that stage.
xna::GlslShader passing_vertex_shader();
xna::GlslShader plain_pixel_shader(bool is_textured);

}  // namespace urtext::draw
