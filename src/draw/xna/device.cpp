#include <algorithm>
#include <deque>
#include <map>

#include "core/failure.hpp"
#include "core/sizes.hpp"
#include "draw/gl/objects.hpp"
#include "draw/gl/textures.hpp"
#include "draw/xna/render_states.hpp"
#include "draw/xna/stock_effects.hpp"
#include "urtext/xna/effect_instance.hpp"
#include "xna/glsl/program.hpp"

namespace urtext::draw {
namespace {

struct ElementLayout {
    GLint count;
    GLenum type;
    GLboolean is_normalized;
    std::int32_t bytes;
};

// These two tables are indexed by xna::VertexFormat and xna::VertexUsage.
constexpr std::array<ElementLayout, 12> element_layouts{{{1, GL_FLOAT, 0, 4},
                                                         {2, GL_FLOAT, 0, 8},
                                                         {3, GL_FLOAT, 0, 12},
                                                         {4, GL_FLOAT, 0, 16},
                                                         {4, GL_UNSIGNED_BYTE, 1, 4},
                                                         {4, GL_UNSIGNED_BYTE, 0, 4},
                                                         {2, GL_SHORT, 0, 4},
                                                         {4, GL_SHORT, 0, 8},
                                                         {2, GL_SHORT, 1, 4},
                                                         {4, GL_SHORT, 1, 8},
                                                         {2, GL_HALF_FLOAT, 0, 4},
                                                         {4, GL_HALF_FLOAT, 0, 8}}};
constexpr std::array usage_names{"position", "color",        "texcoord",    "normal", "binormal",
                                 "tangent",  "blendindices", "blendweight", "depth",  "fog",
                                 "psize",    "sample",       "tessfactor"};

void check_call(const DrawCall& call) {
    if (!call.vertices) fail(ErrorCode::invalid_argument, {}, "there are no vertices to draw");
    const xna::VertexDeclaration& declaration = call.vertices->declaration;
    for (const xna::VertexElement& element : declaration.elements) {
        const auto format = static_cast<std::size_t>(element.format);
        if (format >= element_layouts.size() ||
            static_cast<std::size_t>(element.usage) >= usage_names.size() || element.offset < 0 ||
            std::int64_t{element.offset} + element_layouts[format].bytes > declaration.stride)
            fail(ErrorCode::invalid_argument, {}, "the vertex element at {} does not fit its declaration",
                 element.offset);
    }
    const std::int64_t vertex_count =
        declaration.stride > 0 ? static_cast<std::int64_t>(call.vertices->data.size()) / declaration.stride
                               : 0;
    const std::int64_t end = std::int64_t{call.first} + call.count;
    const bool has_odd_indices =
        call.indices && call.indices->index_bytes != 2 && call.indices->index_bytes != 4;
    if (call.first < 0 || call.count < 0 || has_odd_indices ||
        end > (call.indices ? static_cast<std::int64_t>(call.indices->size()) : vertex_count))
        fail(ErrorCode::invalid_argument, {}, "{} from {} on are more than the buffer has", call.count,
             call.first);
    for (std::int64_t i = call.first; call.indices && i < end; ++i) {
        const std::int64_t vertex = std::int64_t{(*call.indices)[to_size(i)]} + call.vertex_offset;
        if (vertex < 0 || vertex >= vertex_count)
            fail(ErrorCode::invalid_argument, {}, "index {} is of vertex {}, but there are {}", i, vertex,
                 vertex_count);
    }
}

void bind_element(GLuint location, const std::string& input, const xna::VertexDeclaration& declaration,
                  std::size_t first_vertex) {
    for (const xna::VertexElement& element : declaration.elements) {
        if (input !=
            fmt::format("{}{}", usage_names[static_cast<std::size_t>(element.usage)], element.usage_index))
            continue;
        const ElementLayout& layout = element_layouts[static_cast<std::size_t>(element.format)];
        glVertexAttribPointer(location, layout.count, layout.type, layout.is_normalized, declaration.stride,
                              buffer_offset(first_vertex * declaration.stride + element.offset));
        return glEnableVertexAttribArray(location);
    }
    const float absent = input.starts_with("color") ? 1 : 0;
    glVertexAttrib4f(location, absent, absent, absent, 1);
}

}  // namespace

/// XNA's vertex and index buffers on the graphics card.
class VertexInput {
public:
    /// `inputs` are the vertex shader's. Throws a Failure if the call reaches outside its buffers.
    void draw(const DrawCall& call, const std::vector<std::string>& inputs) {
        check_call(call);
        // WebGL adds nothing to an index, so the attributes start further on.
        const std::int32_t skipped = is_webgl && call.indices ? call.vertex_offset : 0;
        if (skipped < 0) fail(ErrorCode::unsupported, {}, "WebGL takes no negative offset of vertices");
        glBindVertexArray(layout_);
        bind(GL_ARRAY_BUFFER, call.vertices, call.vertices->data);
        constexpr GLuint locations = 16;
        for (GLuint location = 0; location < locations; ++location) {
            glDisableVertexAttribArray(location);
            if (location < inputs.size())
                bind_element(location, inputs[location], call.vertices->declaration, skipped);
        }
        constexpr std::array<GLenum, 4> modes{GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP};
        const GLenum mode = modes.at(static_cast<std::size_t>(call.primitive));
        if (!call.indices) return glDrawArrays(mode, call.first, call.count);
        bind(GL_ELEMENT_ARRAY_BUFFER, call.indices, call.indices->data);
        const std::size_t index_bytes = call.indices->index_bytes;
        draw_elements(mode, call.count, index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                      buffer_offset(call.first * index_bytes), call.vertex_offset - skipped);
    }

private:
    void bind(GLenum slot, std::shared_ptr<const void> owner, const Blob& data) {
        const auto [entry, is_new] = buffers_.try_emplace(std::move(owner), GlKind::buffer);
        glBindBuffer(slot, entry->second);
        if (is_new) glBufferData(slot, std::ssize(data.bytes()), data.bytes().data(), GL_STATIC_DRAW);
    }

    GlObject layout_{GlKind::vertex_array};
    std::map<std::shared_ptr<const void>, GlObject> buffers_;
};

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
        if (filters_floats_ && parts_of(*target).format == TexelFormat::color) {
            const Image pixels = target->read();
            float_copies_.erase(unit);
            float_copies_.emplace(unit, upload_texture(to_texture(pixels), true));
        }
    }
}

struct XnaDevice::Inner {
    using BoundKinds = decltype(xna::TranslateOptions::bound_kinds);

    explicit Inner(const XnaDeviceOptions& options) : samplers(options.exact_filtering && !is_webgl) {}

    /// Interns a shader: equal ones get the same address, which is the key of the linked programs.
    const xna::GlslShader& kept(const xna::GlslShader& shader) {
        return own_shaders.try_emplace(shader.code, shader).first->second;
    }

    /// An empty Shader that represents a stock effect's GLSL in the device state, so that a pass can replace
    /// or keep it.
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
        const bool breaks_ties = !is_webgl && primitive <= Primitive::triangle_strip &&
                                 std::ranges::any_of(pixel.samplers, takes_one_texel);
        constexpr xna::GlslDialect dialect =
            is_webgl ? xna::GlslDialect::es_300 : xna::GlslDialect::desktop_330;
        const std::tuple key(&vertex, &pixel, breaks_ties);
        if (!programs.contains(key)) {
            const xna::GlslProgram sources =
                breaks_ties ? to_point_filtered_program(vertex, pixel) : to_program(vertex, pixel, dialect);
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
        // WebGL refuses an empty array.
        if (shader.constant_count > 0)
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
