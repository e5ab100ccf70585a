#include "draw/gl/renderer.hpp"

#include "draw/gl/textures.hpp"

namespace urtext::draw {
namespace {

void set_stencil(Stencil stencil) {
    switch_gl(GL_STENCIL_TEST, stencil != Stencil::ignored);
    const bool writes = stencil == Stencil::marks || stencil == Stencil::counts_shadows;
    glStencilFunc(writes ? GL_ALWAYS : GL_EQUAL, stencil == Stencil::needs_no_shadow ? 0 : 1, UINT32_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, stencil == Stencil::marks ? GL_REPLACE : GL_KEEP);
    if (stencil == Stencil::marks) glClear(GL_STENCIL_BUFFER_BIT);
    if (stencil != Stencil::counts_shadows) return;
    // What lies behind a surface is counted, so that the eye may be in a shadow.
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
}

void set_states(const RenderState& state) {
    switch_gl(GL_BLEND, state.source != GL_ONE || state.destination != GL_ZERO);
    glBlendFunc(state.source, state.destination);
    glDepthFunc(state.depth_test);
    glDepthMask(state.writes_depth ? GL_TRUE : GL_FALSE);
    set_depth_range(state.is_farthest ? 1 : 0, 1);
    const bool is_shadow = state.stencil == Stencil::counts_shadows;
    switch_gl(GL_POLYGON_OFFSET_FILL, state.is_decal || is_shadow);
    is_shadow ? glPolygonOffset(0.25f, 8) : glPolygonOffset(-1, -2);
    const GLboolean shows = is_shadow ? GL_FALSE : GL_TRUE;
    glColorMask(shows, shows, shows, GL_FALSE);  // ioquake3 asks for a screen without alpha.
    switch_gl(GL_CULL_FACE, state.culled != 0);
    if (state.culled != 0) glCullFace(state.culled);
    set_stencil(state.stencil);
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

void Renderer::bind(GLuint program, TextureUnit role, const Layer& layer) {
    const auto unit = static_cast<GLuint>(role);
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
    glUniformMatrix3x2fv(glGetUniformLocation(program, move_of(role)), 1, GL_FALSE, &layer.moved[0].x);
}

void Renderer::begin(const RenderTarget& target, const Projection& projection) {
    projection_ = projection;
    bind_target(target);
    glEnable(GL_DEPTH_TEST);
    glFrontFace(projection.mirrors ? GL_CW : GL_CCW);  // The image is upside down.
    set_fill(Fill::faces);
    glBlendEquation(GL_FUNC_ADD);
    glStencilMask(UINT32_MAX);
}

void Renderer::draw(const Triangles& triangles, const glm::mat4& to_world, const RenderState& state,
                    const Light* light) {
    const ProgramKind kind{light != nullptr, state.second.has_value(), light != nullptr && state.relief,
                           state.stencil == Stencil::counts_shadows};
    if (!programs_.contains(kind)) programs_.emplace(kind, fixed_program(kind));
    const GLuint program = programs_.at(kind);
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program, name); };
    glUseProgram(program);
    glUniformMatrix4fv(uniform("to_world"), 1, GL_FALSE, &to_world[0].x);
    glUniformMatrix4fv(uniform("to_clip"), 1, GL_FALSE, &projection_.to_clip[0].x);
    glUniform4fv(uniform("kept_side"), 1, &projection_.kept_side.x);
    glUniform4fv(uniform("tint"), 1, &state.tint.x);
    glUniform2f(uniform("vertex_mix"), state.vertex_scale, state.vertex_bias);
    glUniform2fv(uniform("kept_alpha"), 1, &state.kept_alpha.x);
    glUniform1i(uniform("adds_second"), state.adds_second ? 1 : 0);
    bind(program, TextureUnit::image, state.layer);
    if (state.second) bind(program, TextureUnit::second, *state.second);
    if (light) {
        glUniformMatrix4fv(uniform("projection"), 1, GL_FALSE, &light->projection[0].x);
        glUniform3fv(uniform("source"), 1, &light->source.x);
        glUniform4f(uniform("light"), light->color.r, light->color.g, light->color.b, light->ambience);
        bind(program, TextureUnit::light, light->image);
        bind(program, TextureUnit::falloff, {light->falloff, true, false});
    }
    if (light && state.relief) {
        glUniform3fv(uniform("eye"), 1, &light->eye.x);
        glUniform3fv(uniform("specular_tint"), 1, &state.relief->specular_tint.x);
        glUniform1i(uniform("is_flat"), state.relief->normals.texture == 0 ? 1 : 0);
        bind(program, TextureUnit::normals, state.relief->normals);
        bind(program, TextureUnit::specular, state.relief->specular);
    }
    set_states(state);
    triangles.draw();
    set_depth_range(0, 1);
}

Texture placeholder_texture(std::uint8_t grey) {
    constexpr int side = 16;
    std::vector<Rgba> pixels(std::size_t{side} * side, Rgba{255, 255, 255, 255});
    for (int y = 1; y < side - 1; ++y)
        std::fill_n(&pixels[y * side + 1], side - 2, Rgba{grey, grey, grey, 255});
    return to_texture({side, side, std::move(pixels)});
}

}  // namespace urtext::draw
