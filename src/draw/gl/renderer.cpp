#include "draw/gl/renderer.hpp"

#include <fmt/format.h>

#include "draw/gl/textures.hpp"

namespace urtext::draw {
namespace {

constexpr const char* fixed_vertex_code = R"(
layout(location = 0) in vec4 position;
layout(location = 1) in vec2 coordinates;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec2 second_coordinates;
uniform mat4 to_world, to_clip, projection;
uniform vec4 tint;
uniform vec2 vertex_mix;
uniform vec3 source;
invariant gl_Position;
out vec2 place, second_place;
out vec4 shade;
#if LIT
out vec4 in_light;
out vec3 facing, to_light;
#endif
void main() {
    vec4 world = to_world * position;
    gl_Position = to_clip * world;
    place = coordinates;
    second_place = second_coordinates;
    shade = tint * (vertex_mix.x * color + vertex_mix.y);
#if LIT
    in_light = projection * world;
    facing = mat3(to_world) * normal;
    to_light = source - world.xyz;
#endif
}
)";

constexpr const char* fixed_pixel_code = R"(
uniform sampler2D image, second_image, light_image, light_falloff;
uniform bool adds_second;
uniform vec2 kept_alpha;
uniform vec4 light;
in vec2 place, second_place;
in vec4 shade;
#if LIT
in vec4 in_light;
in vec3 facing, to_light;
#endif
out vec4 result;
void main() {
    result = shade * texture(image, place);
#if SECOND
    vec4 second = texture(second_image, second_place);
    result = adds_second ? vec4(result.rgb + second.rgb, result.a * second.a) : result * second;
#endif
    if (result.a < kept_alpha.x || result.a >= kept_alpha.y) discard;
#if LIT
    vec3 within = vec3(in_light.xy / in_light.z, in_light.w);
    float is_inside = float(in_light.z > 0.0 && within == clamp(within, 0.0, 1.0));
    float cosine = dot(normalize(gl_FrontFacing ? facing : -facing), normalize(to_light));
    result.rgb *= is_inside * mix(cosine > 0.0 ? cosine : 0.0, 1.0, light.a) * light.rgb *
        texture(light_image, within.xy).rgb * texture(light_falloff, vec2(within.z, 0.5)).rgb;
#endif
}
)";

GlObject fixed_program(bool is_lit, bool has_second) {
    const std::string head =
        fmt::format("#version 330 core\n#define LIT {:d}\n#define SECOND {:d}", is_lit, has_second);
    GlObject program = link_program(head + fixed_vertex_code, head + fixed_pixel_code);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "light_image"), 1);
    glUniform1i(glGetUniformLocation(program, "light_falloff"), 2);
    glUniform1i(glGetUniformLocation(program, "second_image"), 3);
    return program;
}

void set_states(const RenderState& state) {
    switch_gl(GL_BLEND, state.source != GL_ONE || state.destination != GL_ZERO);
    glBlendFunc(state.source, state.destination);
    glDepthFunc(state.depth_test);
    glDepthMask(state.writes_depth ? GL_TRUE : GL_FALSE);
    glDepthRange(state.is_farthest ? 1 : 0, 1);
    switch_gl(GL_POLYGON_OFFSET_FILL, state.is_decal);
    switch_gl(GL_CULL_FACE, state.culled != 0);
    if (state.culled != 0) glCullFace(state.culled);
    switch_gl(GL_STENCIL_TEST, state.stencil != Stencil::ignored);
    glStencilFunc(state.stencil == Stencil::marks ? GL_ALWAYS : GL_EQUAL, 1, 1);
    if (state.stencil == Stencil::marks) glClear(GL_STENCIL_BUFFER_BIT);
}

}  // namespace

void Triangles::fill(std::span<const RenderVertex> vertices, std::span<const std::uint32_t> indices) {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(),
                 GL_DYNAMIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                 GL_DYNAMIC_DRAW);
    const auto describe = [](GLuint index, GLint size, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(index);
        glVertexAttribPointer(index, size, type, GL_TRUE, sizeof(RenderVertex), buffer_offset(offset));
    };
    describe(0, 3, GL_FLOAT, offsetof(RenderVertex, position));
    describe(1, 2, GL_FLOAT, offsetof(RenderVertex, coordinates));
    describe(2, 4, GL_UNSIGNED_BYTE, offsetof(RenderVertex, color));
    describe(3, 3, GL_FLOAT, offsetof(RenderVertex, normal));
    describe(4, 2, GL_FLOAT, offsetof(RenderVertex, second_coordinates));
    indices_count_ = indices.size();
}

void Triangles::draw() const {
    glBindVertexArray(layout_);
    if (indices_count_ > 0)
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices_count_), GL_UNSIGNED_INT, nullptr);
}

Renderer::Renderer() : white_(upload_texture(plain_texture({255, 255, 255, 255}))) {}

GLuint Renderer::texture_of(const Texture& texture) {
    if (const auto found = textures_.find(&texture); found != textures_.end()) return found->second;
    if (texture.kind != TextureKind::flat || texture.format == TexelFormat::other) return 0;
    const GLuint made = textures_.emplace(&texture, upload_texture(texture)).first->second;
    if (texture.level_count == 1 && texture.format == TexelFormat::color) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1000);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return made;
}

void Renderer::bind(GLuint unit, const Layer& layer) {
    const auto [entry, is_new] = samplers_.try_emplace({layer.clamps, layer.has_mipmaps}, GlKind::sampler);
    if (is_new) {
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            glSamplerParameteri(entry->second, axis, layer.clamps ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        glSamplerParameteri(entry->second, GL_TEXTURE_MIN_FILTER,
                            layer.has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    }
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, layer.texture != 0 ? layer.texture : GLuint{white_});
    glBindSampler(unit, entry->second);
}

void Renderer::begin(const RenderTarget& target, const Camera& camera) {
    to_clip_ = world_to_clip(camera, target);
    bind_target(target);
    glEnable(GL_DEPTH_TEST);
    glFrontFace(GL_CCW);  // The image is upside down.
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glPolygonOffset(-1, -2);
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);  // ioquake3 asks for a screen without alpha.
    glStencilMask(UINT32_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

void Renderer::draw(const Triangles& triangles, const glm::mat4& to_world, const RenderState& state,
                    const Light* light) {
    const std::pair kind(light != nullptr, state.second.has_value());
    if (!programs_.contains(kind)) programs_.emplace(kind, fixed_program(kind.first, kind.second));
    const GLuint program = programs_.at(kind);
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    glUseProgram(program);
    glUniformMatrix4fv(uniform("to_world"), 1, GL_FALSE, &to_world[0].x);
    glUniformMatrix4fv(uniform("to_clip"), 1, GL_FALSE, &to_clip_[0].x);
    glUniform4fv(uniform("tint"), 1, &state.tint.x);
    glUniform2f(uniform("vertex_mix"), state.vertex_scale, state.vertex_bias);
    glUniform2fv(uniform("kept_alpha"), 1, &state.kept_alpha.x);
    glUniform1i(uniform("adds_second"), state.adds_second ? 1 : 0);
    bind(0, state.layer);
    if (state.second) bind(3, *state.second);
    if (light) {
        glUniformMatrix4fv(uniform("projection"), 1, GL_FALSE, &light->projection[0].x);
        glUniform3fv(uniform("source"), 1, &light->source.x);
        glUniform4f(uniform("light"), light->color.r, light->color.g, light->color.b, light->ambience);
        bind(1, {light->image, true, false});
        bind(2, {light->falloff, true, false});
    }
    set_states(state);
    triangles.draw();
    glDepthRange(0, 1);
}

Texture placeholder_texture(std::uint8_t grey) {
    constexpr int side = 16;
    std::vector<Rgba> pixels(std::size_t{side} * side, Rgba{255, 255, 255, 255});
    for (int y = 1; y < side - 1; ++y)
        std::fill_n(&pixels[y * side + 1], side - 2, Rgba{grey, grey, grey, 255});
    return to_texture({side, side, std::move(pixels)});
}

}  // namespace urtext::draw
