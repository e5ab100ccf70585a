#include "draw/xna/samplers.hpp"

#include "core/failure.hpp"
#include "draw/gl/textures.hpp"
#include "draw/xna/render_states.hpp"

namespace urtext::draw {

void Samplers::bind_texture(const std::shared_ptr<const Texture>& texture) {
    if (const auto found = textures_.find(texture); found != textures_.end())
        return glBindTexture(slot_of(texture->kind), found->second);
    textures_.emplace(texture, upload_texture(*texture, filters_floats_));
}

void Samplers::bind(GLuint unit, TextureKind kind, const xna::SamplerState& state,
                    const RenderTarget& drawn_to) {
    glActiveTexture(GL_TEXTURE0 + unit);
    const GLuint sampler = states_.try_emplace(unit, GlKind::sampler).first->second;
    set_sampler_state(sampler, state);
    glBindSampler(unit, sampler);
    glBindTexture(slot_of(kind), 0);

    if (const auto texture = state.texture.share<Texture>(); texture && texture->kind == kind) {
        bind_texture(texture);
    } else if (const auto* const target = state.texture.get<RenderTarget>();
               target != nullptr && kind == TextureKind::flat) {
        if (&parts_of(*target) == &parts_of(drawn_to))
            fail(ErrorCode::invalid_argument, {}, "a shader samples the target that it draws to");
        glBindTexture(GL_TEXTURE_2D, parts_of(*target).color);
        GLint format = 0;
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
        if (filters_floats_ && format == GL_RGBA8) {
            const Image pixels = target->read();
            float_copies_.erase(unit);
            float_copies_.emplace(unit, upload_texture(to_texture(pixels), true));
        }
    }
}

}  // namespace urtext::draw
