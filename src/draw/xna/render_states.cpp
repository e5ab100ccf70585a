// Direct3D 9's states in OpenGL's terms. Its values count from 1.
#include "draw/xna/render_states.hpp"

#include <bit>

#include "core/failure.hpp"

namespace urtext::draw {
namespace {

using xna::StateId;

template <class Meaning = GLenum>
Meaning named_by(std::uint32_t value, std::initializer_list<std::type_identity_t<Meaning>> meanings) {
    if (value < 1 || value > meanings.size())
        fail(ErrorCode::invalid_argument, {}, "a state's value: found {}, expected 1 to {}", value,
             meanings.size());
    return meanings.begin()[value - 1];
}

GLenum comparison_for(std::uint32_t value) {
    return named_by(value,
                    {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
}

std::array<float, 4> color_for(std::uint32_t argb) {
    const auto part = [&](int shift) { return static_cast<float>(argb >> shift & 255) / 255; };
    return {part(16), part(8), part(0), part(24)};
}

std::pair<GLenum, GLenum> blend_factors(std::uint32_t source, std::uint32_t destination) {
    const auto factor = [](std::uint32_t value) {
        return named_by(value, {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                                GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_DST_COLOR,
                                GL_ONE_MINUS_DST_COLOR, GL_SRC_ALPHA_SATURATE, GL_SRC_ALPHA,
                                GL_ONE_MINUS_SRC_ALPHA, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR});
    };
    // BOTHSRCALPHA (12) and BOTHINVSRCALPHA (13) set both factors.
    if (source == 12 || source == 13) destination = source == 12 ? 6 : 5;
    return {factor(source), factor(destination)};
}

void set_blending(const xna::DeviceState& state) {
    using enum StateId;
    const bool is_separate = state[separate_alpha] != 0;
    const auto [source, destination] = blend_factors(state[source_blend], state[destination_blend]);
    const auto [alpha_source, alpha_destination] =
        is_separate ? blend_factors(state[source_alpha_blend], state[destination_alpha_blend])
                    : std::pair(source, destination);
    const auto operation = [&](StateId id) {
        return named_by(state[id], {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX});
    };
    switch_gl(GL_BLEND, state[blending] != 0);
    glBlendFuncSeparate(source, destination, alpha_source, alpha_destination);
    glBlendEquationSeparate(operation(blend_operation),
                            operation(is_separate ? alpha_blend_operation : blend_operation));
    const auto [red, green, blue, alpha] = color_for(state[blend_factor]);
    glBlendColor(red, green, blue, alpha);
    const auto writes = [&](int channel) { return static_cast<GLboolean>(state[color_mask] >> channel & 1); };
    glColorMask(writes(0), writes(1), writes(2), writes(3));
}

void set_stencil(const xna::DeviceState& state) {
    using enum StateId;
    switch_gl(GL_STENCIL_TEST, state[stencil_test] != 0);
    glStencilMask(state[stencil_write_mask]);
    for (const GLenum face : {GL_FRONT, GL_BACK}) {
        // A face's three stencil operations and its comparison are consecutive states.
        const auto first = static_cast<std::size_t>(
            face == GL_BACK && state[two_sided_stencil] != 0 ? back_stencil_fail : stencil_fail);
        const auto operation = [&](std::size_t i) {
            return named_by(state.render_states[first + i], {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR,
                                                             GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP});
        };
        glStencilOpSeparate(face, operation(0), operation(1), operation(2));
        glStencilFuncSeparate(face, comparison_for(state.render_states[first + 3]),
                              static_cast<GLint>(state[stencil_reference] & 255), state[stencil_mask]);
    }
}

}  // namespace

void set_render_states(const xna::DeviceState& state) {
    using enum StateId;
    switch_gl(GL_DEPTH_TEST, state[depth_test] != 0);
    glDepthMask(state[depth_write] != 0 ? GL_TRUE : GL_FALSE);
    glDepthFunc(comparison_for(state[depth_function]));
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(std::bit_cast<float>(state[slope_depth_bias]),
                    std::bit_cast<float>(state[depth_bias]) * 0xffffff);
    set_fill(named_by<Fill>(state[fill_mode], {Fill::points, Fill::lines, Fill::faces}));
    // The image is upside down, which makes Direct3D's clockwise front faces counter-clockwise.
    glFrontFace(GL_CCW);
    switch_gl(GL_CULL_FACE, state[cull_mode] != 1);
    glCullFace(named_by(state[cull_mode], {GL_BACK, GL_FRONT, GL_BACK}));
    set_blending(state);
    set_stencil(state);
}

void set_sampler_state(GLuint sampler, const xna::SamplerState& state) {
    const auto set = [&](GLenum name, GLenum value) {
        glSamplerParameteri(sampler, name, static_cast<GLint>(value));
    };
    constexpr std::array<GLenum, 3> axes{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        set(axes[axis], named_by(state.address[axis], {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE,
                                                       wrap_to_border(), wrap_mirrored_once()}));
    constexpr std::array<std::array<GLenum, 2>, 3> by_mip_filter{
        {{GL_NEAREST, GL_LINEAR},
         {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
         {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}}};
    set(GL_TEXTURE_MIN_FILTER, by_mip_filter[std::min(state.mip_filter, 2U)][state.min_filter >= 2 ? 1 : 0]);
    set(GL_TEXTURE_MAG_FILTER, state.mag_filter >= 2 ? GL_LINEAR : GL_NEAREST);
    glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD,
                        state.max_mip_level > 0 ? static_cast<float>(state.max_mip_level) : -1000);
    refine_sampler(sampler, color_for(state.border_color), state.lod_bias,
                   state.min_filter == 3 ? static_cast<float>(std::max(state.max_anisotropy, 1U)) : 1);
}

}  // namespace urtext::draw
