#include <algorithm>
#include <deque>
#include <map>

#include "core/failure.hpp"
#include "draw/gl/objects.hpp"
#include "draw/gl/textures.hpp"
#include "draw/xna/render_states.hpp"
#include "draw/xna/stock_effects.hpp"
#include "draw/xna/vertex_input.hpp"
#include "urtext/xna/effect_instance.hpp"
#include "xna/glsl/program.hpp"

namespace urtext::draw {

/// XNA's textures on the graphics card, and the units that they are bound to.
class Samplers {
public:
    explicit Samplers(bool filters_floats) : filters_floats_(filters_floats) {}

    /// A texture of another kind, or none, reads as black. Throws a Failure.
    void bind(GLuint unit, TextureKind kind, const xna::SamplerState& state, const RenderTarget& drawn_to);

private:
    bool filters_floats_;
    std::map<std::shared_ptr<const Texture>, GlObject> textures_;
    std::map<GLuint, GlObject> states_, float_copies_;  // By unit.
};

void Samplers::bind(GLuint unit, TextureKind kind, const xna::SamplerState& state,
                    const RenderTarget& drawn_to) {
    glActiveTexture(GL_TEXTURE0 + unit);
    const GLuint sampler = states_.try_emplace(unit, GlKind::sampler).first->second;
    set_sampler_state(sampler, state);
    glBindSampler(unit, sampler);
    glBindTexture(slot_of(kind), 0);

    if (const auto texture = state.texture.share<Texture>(); texture && texture->kind == kind) {
        if (!textures_.contains(texture))
            textures_.emplace(texture, upload_texture(*texture, filters_floats_));
        glBindTexture(slot_of(kind), textures_.at(texture));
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

struct XnaDevice::Inner {
    using BoundKinds = decltype(xna::TranslateOptions::bound_kinds);

    explicit Inner(const XnaDeviceOptions& options) : samplers(options.exact_filtering) {}

    /// Equal shaders have one address, by which their programs are found.
    const xna::GlslShader& kept(const xna::GlslShader& shader) {
        return own_shaders.try_emplace(shader.code, shader).first->second;
    }

    /// A stock effect's shader stands in the state as an empty one, so that a pass can replace or keep it.
    std::shared_ptr<const xna::Shader> token_for(const xna::GlslShader& shader) {
        const xna::GlslShader* const glsl = &kept(shader);
        std::shared_ptr<const xna::Shader>& token = tokens[glsl];
        if (!token) {
            token = std::make_shared<xna::Shader>(xna::Shader{.stage = glsl->stage});
            translated[{token, BoundKinds()}] = glsl;
        }
        return token;
    }

    const xna::GlslShader& glsl_of(const xna::StageState& stage, bool is_pixel) {
        if (!stage.shader)
            return kept(is_pixel ? plain_pixel_shader(!stage.samplers[0].texture.is_null())
                                 : passing_vertex_shader());
        if ((stage.shader->stage == xna::ShaderStage::pixel) != is_pixel)
            fail(ErrorCode::invalid_argument, {}, "a shader is in the other stage's place");
        xna::TranslateOptions options;
        for (std::size_t i = 0; stage.shader->major == 1 && i < options.bound_kinds.size(); ++i) {
            if (const auto* const texture = stage.samplers[i].texture.get<Texture>())
                options.bound_kinds[i] = texture->kind;
        }
        const std::pair key(stage.shader, options.bound_kinds);
        if (!translated.contains(key))
            translated.emplace(key,
                               &compiled_shaders.emplace_back(unwrap(translate(*stage.shader, options))));
        return *translated.at(key);
    }

    GLuint program_of(const xna::GlslShader& vertex, const xna::GlslShader& pixel, Primitive primitive) {
        const auto takes_one_texel = [&](const xna::GlslSampler& sampler) {
            return state.pixel.samplers[sampler.number].mag_filter < 2;
        };
        const bool breaks_ties =
            primitive <= Primitive::triangle_strip && std::ranges::any_of(pixel.samplers, takes_one_texel);
        const std::tuple key(&vertex, &pixel, breaks_ties);
        if (!programs.contains(key)) {
            const xna::GlslProgram sources = breaks_ties
                                                 ? to_point_filtered_program(vertex, pixel)
                                                 : to_program(vertex, pixel, xna::GlslDialect::desktop_330);
            programs.emplace(key, link_program(sources.vertex, sources.pixel, sources.geometry));
        }
        return programs.at(key);
    }

    void send_stage(GLuint program, const xna::GlslShader& shader, const xna::StageState& stage,
                    const RenderTarget& target) {
        const bool is_pixel = shader.stage == xna::ShaderStage::pixel;
        const auto uniform = [&](const std::string& name) {
            return glGetUniformLocation(program, ((is_pixel ? "ps_" : "vs_") + name).c_str());
        };
        glUniform4fv(uniform("c"), shader.constant_count, stage.floats[0].data());
        glUniform4iv(uniform("i"), 16, stage.integers[0].data());
        glUniform1iv(uniform("b"), 16, stage.booleans.data());
        for (const xna::GlslSampler& sampler : shader.samplers) {
            const GLint unit = sampler.number + (is_pixel ? 0 : 16);
            samplers.bind(unit, sampler.kind, stage.samplers[sampler.number], target);
            glUniform1i(uniform(fmt::format("s{}", sampler.number)), unit);
        }
    }

    xna::DeviceState state;
    Samplers samplers;
    VertexInput input;
    std::map<std::string, xna::GlslShader> own_shaders;
    std::deque<xna::GlslShader> compiled_shaders;
    std::map<const xna::GlslShader*, std::shared_ptr<const xna::Shader>> tokens;
    std::map<std::pair<std::shared_ptr<const xna::Shader>, BoundKinds>, const xna::GlslShader*> translated;
    std::map<std::tuple<const xna::GlslShader*, const xna::GlslShader*, bool>, GlObject> programs;
};

XnaDevice::XnaDevice(const Context& /*context*/, const XnaDeviceOptions& options)
    : inner_(std::make_unique<Inner>(options)) {}
XnaDevice::XnaDevice(XnaDevice&&) noexcept = default;
XnaDevice::~XnaDevice() = default;

xna::DeviceState& XnaDevice::state() & {
    return inner_->state;
}

Result<void> XnaDevice::apply(const StockEffect& effect) {
    return guarded({}, [&] {
        const auto [vertex, pixel] = stock_shaders(effect);
        set_stock_constants(effect, state());
        state().vertex.shader = inner_->token_for(vertex);
        state().pixel.shader = inner_->token_for(pixel);
    });
}

Result<void> XnaDevice::draw(const RenderTarget& target, const DrawCall& call) {
    return guarded({}, [&] {
        const xna::DeviceState& now = state();
        const xna::GlslShader& vertex = inner_->glsl_of(now.vertex, false);
        const xna::GlslShader& pixel = inner_->glsl_of(now.pixel, true);
        const GLuint program = inner_->program_of(vertex, pixel, call.primitive);
        glUseProgram(program);
        inner_->send_stage(program, vertex, now.vertex, target);
        inner_->send_stage(program, pixel, now.pixel, target);
        glUniform2f(glGetUniformLocation(program, "half_pixel"), 1 / static_cast<float>(target.width()),
                    1 / static_cast<float>(target.height()));
        glUniform2f(
            glGetUniformLocation(program, "alpha_test"),
            static_cast<float>(now[xna::StateId::alpha_test] != 0 ? now[xna::StateId::alpha_function] : 0),
            static_cast<float>(now[xna::StateId::alpha_reference] & 255));
        bind_target(target);
        set_render_states(now);
        inner_->input.draw(call, vertex.inputs);
        check_gl("drawing");
    });
}

}  // namespace urtext::draw
