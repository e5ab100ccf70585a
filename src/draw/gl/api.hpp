// OpenGL 3.3, or in WebAssembly WebGL 2, and what the second lacks.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include <array>
#include <string_view>

namespace urtext::draw {

#ifdef __EMSCRIPTEN__
constexpr bool is_webgl = true;
#else
constexpr bool is_webgl = false;
#endif

/// The first lines of a shader.
extern const std::string_view glsl_version;

/// Whether the current context is one to draw with.
bool has_usable_version();
void set_depth_range(float nearest, float farthest);

// WebGL does without the rest, or comes near it.

/// In WebGL, `added` to each index must be 0.
void draw_elements(GLenum mode, GLsizei count, GLenum type, const void* offset, GLint added);

enum class Fill { points, lines, faces };
void set_fill(Fill fill);

/// The first of the three formats of DXT, or 0 if such textures must be decoded.
GLenum first_dxt_format();
/// Whether a texture can hold such texels as they are.
bool holds_texels(GLenum channels, GLenum type);
/// Makes the channels that the bound texture lacks read as 1, as in Direct3D 9.
void fill_missing_channels(GLenum slot, GLenum channels);

/// Ways of wrapping a coordinate.
GLenum wrap_to_border();
GLenum wrap_mirrored_once();
void refine_sampler(GLuint sampler, const std::array<float, 4>& border, float level_bias, float anisotropy);

}  // namespace urtext::draw
