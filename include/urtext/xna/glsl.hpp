// Direct3D 9's shader models 1 to 3 as GLSL. Nothing here needs OpenGL. These are pure functions, whose
// results own their text. An instruction that cannot be translated is an error.
//
// The GLSL draws upside down, so that row 0 of a render target is its top as in Direct3D, and a triangle that
// is clockwise there is OpenGL's counter-clockwise. Its uniforms, with vs_ or ps_ before those of a stage:
//
//   vec4 c[], ivec4 i[16], bool b[16]   The constant registers.
//   s0, s1, ...                         The samplers.
//   vec2 half_pixel                     1 / the viewport's size. It moves pixel centres to whole numbers.
//   vec2 alpha_test                     Direct3D's number for the comparison, or 0; and the reference.
//   vec4 ps_bump[6]; vec2 ps_glow[6]    Model 1's bump matrices, and its luminance scales and offsets.
#pragma once

#include "urtext/image/texture.hpp"
#include "urtext/xna/shader.hpp"

namespace urtext::xna {

struct GlslSampler {
    std::int32_t number = 0;
    TextureKind kind = TextureKind::flat;
};

/// One stage. Each input or output is a vec4, named for its usage and index: "texcoord0", "color1".
struct GlslShader {
    ShaderStage stage = ShaderStage::vertex;
    std::vector<std::string> inputs, outputs;
    std::vector<GlslSampler> samplers;
    std::int32_t constant_count = 0;  ///< Of float registers.
    /// It defines `void shade()`, which reads `in_NAME` and sets `out_NAME`: at least out_position0 or
    /// out_color0.
    std::string code;
};

struct TranslateOptions {
    /// By sampler. Pixel shaders of model 1 do not declare theirs, and sample whatever kind of texture is
    /// bound.
    std::array<TextureKind, 6> bound_kinds{};
};

[[nodiscard]] Result<GlslShader> translate(const Shader& shader, const TranslateOptions& options = {});

enum class GlslDialect { desktop_330, es_300 };

struct GlslProgram {
    std::string vertex, pixel;
    std::string geometry = {};
};

/// The two whole sources. Attributes are `in_NAME`, at the locations of their order in `vertex.inputs`. A
/// pixel input that the vertex shader does not write is zero.
GlslProgram to_program(const GlslShader& vertex, const GlslShader& pixel, GlslDialect dialect);

}  // namespace urtext::xna
