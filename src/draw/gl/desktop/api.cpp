#include "draw/gl/api.hpp"

namespace urtext::draw {

const std::string_view glsl_version = "#version 330 core\n";

bool has_usable_version() {
    return epoxy_gl_version() >= 33;
}

void set_depth_range(float nearest, float farthest) {
    glDepthRange(static_cast<double>(nearest), static_cast<double>(farthest));
}

void draw_elements(GLenum mode, GLsizei count, GLenum type, const void* offset, GLint added) {
    glDrawElementsBaseVertex(mode, count, type, offset, added);
}

void set_fill(Fill fill) {
    constexpr std::array<GLenum, 3> modes{GL_POINT, GL_LINE, GL_FILL};
    glPolygonMode(GL_FRONT_AND_BACK, modes.at(static_cast<std::size_t>(fill)));
}

GLenum first_dxt_format() {
    return epoxy_has_gl_extension("GL_EXT_texture_compression_s3tc") ? GL_COMPRESSED_RGBA_S3TC_DXT1_EXT : 0;
}

bool holds_texels(GLenum /*channels*/, GLenum /*type*/) {
    return true;
}

void fill_missing_channels(GLenum slot, GLenum channels) {
    if (channels == GL_RED) glTexParameteri(slot, GL_TEXTURE_SWIZZLE_G, GL_ONE);
    if (channels != GL_RGBA) glTexParameteri(slot, GL_TEXTURE_SWIZZLE_B, GL_ONE);
}

GLenum wrap_to_border() {
    return GL_CLAMP_TO_BORDER;
}

GLenum wrap_mirrored_once() {
    return epoxy_gl_version() >= 44 ? GL_MIRROR_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

void refine_sampler(GLuint sampler, const std::array<float, 4>& border, float level_bias, float anisotropy) {
    glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, border.data());
    glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, level_bias);
    if (epoxy_gl_version() >= 46 || epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
}

}  // namespace urtext::draw
