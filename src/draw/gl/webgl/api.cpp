// The page makes the context, and makes it current.
#include "draw/gl/api.hpp"

#include "core/failure.hpp"
#include "draw/gl/objects.hpp"

namespace urtext::draw {

const std::string_view glsl_version = "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n";
const std::string_view how_to_get_a_driver = "In WebAssembly, Urtext draws on a canvas with WebGL 2";

Result<Context> Context::create() {
    return guarded({}, []() -> Context { refuse_context("none can be made here"); });
}

bool has_usable_version() {
    return true;
}

void set_depth_range(float nearest, float farthest) {
    glDepthRangef(nearest, farthest);
}

void draw_elements(GLenum mode, GLsizei count, GLenum type, const void* offset, GLint /*added*/) {
    glDrawElements(mode, count, type, offset);
}

void set_fill(Fill /*fill*/) {}

// Its extension takes only sides that are multiples of 4, and phones lack it.
GLenum first_dxt_format() {
    return 0;
}

// It cannot fill channels, has no normalised numbers of 16 bits, and need not filter floats.
bool holds_texels(GLenum channels, GLenum type) {
    return channels == GL_RGBA && type != GL_UNSIGNED_SHORT && type != GL_FLOAT;
}

void fill_missing_channels(GLenum /*slot*/, GLenum /*channels*/) {}

GLenum wrap_to_border() {
    return GL_CLAMP_TO_EDGE;
}

GLenum wrap_mirrored_once() {
    return GL_MIRRORED_REPEAT;
}

void refine_sampler(GLuint /*sampler*/, const std::array<float, 4>& /*border*/, float /*level_bias*/,
                    float /*anisotropy*/) {}

}  // namespace urtext::draw
