// Compiled effects: Direct3D 9's fx_2_0, as fxc or XNA's pipeline writes it. An Effect keeps its code alive.
// Any thread may parse one, or read the result. Every offset and index is checked; a fault is an error with
// its byte offset.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/xna/shader.hpp"

namespace urtext::xna {

/// Numbered as effects number them, which is not as Direct3D does. Others from 0 to 102 are render states
/// too.
enum class StateId : std::uint32_t {
    depth_test = 0,
    fill_mode = 1,
    depth_write = 3,
    alpha_test = 4,
    source_blend = 6,
    destination_blend = 7,
    cull_mode = 8,
    depth_function = 9,
    alpha_reference = 10,
    alpha_function = 11,
    blending = 13,
    stencil_test = 22,
    stencil_fail,
    stencil_depth_fail,
    stencil_pass,
    stencil_function,
    stencil_reference,
    stencil_mask,
    stencil_write_mask,
    color_mask = 73,
    blend_operation = 75,
    slope_depth_bias = 79,
    two_sided_stencil = 88,
    back_stencil_fail,
    back_stencil_depth_fail,
    back_stencil_pass,
    back_stencil_function,
    blend_factor = 96,
    depth_bias = 98,
    separate_alpha,
    source_alpha_blend,
    destination_alpha_blend,
    alpha_blend_operation,
    last_render_state = 102,
    vertex_shader = 146,
    pixel_shader = 147,
    pixel_shader_constant = 160,
    // Only within a sampler.
    texture = 164,
    address_u,
    address_v,
    address_w,
    border_color,
    mag_filter,
    min_filter,
    mip_filter,
    lod_bias,
    max_mip_level,
    max_anisotropy,
    srgb,
    // In a pass again.
    sampler = 178,
};

struct ValueType {
    ParameterType type = ParameterType::nothing;
    ParameterClass kind = ParameterClass::scalar;
    std::string name;
    std::string semantic;
    std::int32_t elements = 0;  ///< 0 if it is no array.
    std::int32_t rows = 0;      ///< As declared: a float4x3 has 4.
    std::int32_t columns = 0;
    std::vector<ValueType> members;
};

struct EffectState;

struct EffectValue : ValueType {
    /// Numbers as they are stored, in the order of the declaration; or for each element an index in
    /// Effect::objects.
    std::vector<std::uint32_t> words;
    std::vector<float> numbers;  ///< The same numbers, with integers and Booleans converted.
    std::vector<std::vector<EffectState>> samplers;  ///< For each element of a sampler.
};

struct EffectState {
    StateId id = StateId::depth_test;
    std::uint32_t index = 0;  ///< The sampler or register that it sets.
    EffectValue value;
    // What the effect binds to it, if anything. That takes the value's place.
    std::shared_ptr<const Shader> shader;
    /// In Effect::parameters. With an expression, an array that it indexes.
    std::optional<std::size_t> parameter;
    std::shared_ptr<const Preshader> expression;
};

struct EffectParameter : EffectValue {
    std::uint32_t flags = 0;
    std::vector<EffectValue> annotations;

    /// XNA hides samplers and shaders.
    bool is_public() const { return !is_sampler(type) && !is_shader(type); }
};

struct EffectPass {
    std::string name;
    std::vector<EffectValue> annotations;
    std::vector<EffectState> states;
};

struct EffectTechnique {
    std::string name;
    std::vector<EffectValue> annotations;
    std::vector<EffectPass> passes;
};

/// A string, or a shader that is a parameter's value.
struct EffectObject {
    std::string text;
    std::shared_ptr<const Shader> shader;
};

struct Effect {
    Blob code;  ///< All of it, as it was given.
    /// Its shaders are then microcode. Expressions are left out, and so are all states but shaders and
    /// textures.
    bool is_for_xbox = false;
    std::vector<EffectParameter> parameters;
    std::vector<EffectTechnique> techniques;  ///< The first is the current one after loading.
    std::vector<EffectObject> objects;
};

/// With or without XNA 4's header. `name` is for messages.
[[nodiscard]] Result<Effect> parse_effect(const Blob& code, std::string_view name = {});

}  // namespace urtext::xna
