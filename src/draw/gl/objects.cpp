#include "draw/gl/objects.hpp"

#include "core/failure.hpp"

namespace urtext::draw {

GlObject::GlObject(GlKind kind) : kind_(kind) {
    switch (kind) {
        case GlKind::buffer: glGenBuffers(1, &name_); break;
        case GlKind::texture: glGenTextures(1, &name_); break;
        case GlKind::framebuffer: glGenFramebuffers(1, &name_); break;
        case GlKind::renderbuffer: glGenRenderbuffers(1, &name_); break;
        case GlKind::vertex_array: glGenVertexArrays(1, &name_); break;
        case GlKind::sampler: glGenSamplers(1, &name_); break;
        case GlKind::program: name_ = glCreateProgram(); break;
    }
}

GlObject::~GlObject() {
    if (name_ == 0) return;
    switch (kind_) {
        case GlKind::buffer: glDeleteBuffers(1, &name_); break;
        case GlKind::texture: glDeleteTextures(1, &name_); break;
        case GlKind::framebuffer: glDeleteFramebuffers(1, &name_); break;
        case GlKind::renderbuffer: glDeleteRenderbuffers(1, &name_); break;
        case GlKind::vertex_array: glDeleteVertexArrays(1, &name_); break;
        case GlKind::sampler: glDeleteSamplers(1, &name_); break;
        case GlKind::program: glDeleteProgram(name_); break;
    }
}

GlObject link_program(const std::string& vertex_source, const std::string& pixel_source,
                      const std::string& geometry_source) {
    GlObject program(GlKind::program);
    constexpr int geometry_stage = 0x8dd9;  // WebGL lacks it.
    std::string logs;
    std::array<char, 1024> log{};
    for (const auto& [stage, source] : {std::pair(GL_VERTEX_SHADER, vertex_source.c_str()),
                                        std::pair(GL_FRAGMENT_SHADER, pixel_source.c_str()),
                                        std::pair(geometry_stage, geometry_source.c_str())}) {
        if (*source == 0) continue;
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        logs += log.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked != 0) return program;
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    fail(ErrorCode::unsupported, {}, "the graphics driver refuses a shader: {}{}", logs, log.data());
}

void check_gl(std::string_view doing) {
    constexpr std::size_t to_compile_and_draw = 32;
    const GLenum error = glGetError();
    require_room(to_compile_and_draw);
    if (error == GL_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != GL_NO_ERROR)
        fail(ErrorCode::unsupported, {}, "{}: the graphics driver reports error {:#x}", doing, error);
}

}  // namespace urtext::draw
