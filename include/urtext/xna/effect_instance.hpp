// An effect with values for its parameters, and what applying one of its passes comes to. Nothing here needs
// OpenGL. An instance keeps its effect alive, which must be as parse_effect() returned it. Any number of
// threads may apply one, while none sets it.
#pragma once

#include <span>

#include "urtext/xna/material.hpp"

namespace urtext::xna {

/// Direct3D's numbers: address 1 wrap, 2 mirror, 3 clamp, 4 border, 5 mirror once; filter 0 none, 1 point, 2
/// linear, 3 anisotropic.
struct SamplerState {
    Object texture;  ///< A Texture, or whatever else the device takes for one.
    std::array<std::uint32_t, 3> address{1, 1, 1};
    std::uint32_t mag_filter = 2, min_filter = 2, mip_filter = 2;
    std::uint32_t border_color = 0;  ///< 0xAARRGGBB.
    float lod_bias = 0;
    std::uint32_t max_mip_level = 0, max_anisotropy = 4;
};

/// One stage's part of DeviceState.
struct StageState {
    std::shared_ptr<const Shader> shader;
    std::array<Vec4, 256> floats{};
    std::array<std::array<std::int32_t, 4>, 16> integers{};
    std::array<std::int32_t, 16> booleans{};
    std::array<SamplerState, 16> samplers{};
};

/// All that a pass can set. It starts as XNA's default: opaque, depth tested and written, counter-clockwise
/// faces culled, and linear, wrapped sampling.
struct DeviceState {
    DeviceState();

    /// A render state, by Direct3D's values. `id` is at most StateId::last_render_state.
    std::uint32_t& operator[](StateId id) { return render_states.at(static_cast<std::size_t>(id)); }
    std::uint32_t operator[](StateId id) const { return render_states.at(static_cast<std::size_t>(id)); }

    std::array<std::uint32_t, 103> render_states{};
    StageState vertex, pixel;
};

/// Copies have values of their own.
class EffectInstance {
public:
    /// With the effect's defaults.
    explicit EffectInstance(std::shared_ptr<const Effect> effect);
    /// With what a material sets, and the textures that were found for it.
    EffectInstance(std::shared_ptr<const Effect> effect, const Material& material);

    const Effect& effect() const& { return *effect_; }
    Effect effect() const&& { return *effect_; }
    /// In effect().parameters.
    std::optional<std::size_t> find(std::string_view parameter) const;
    const std::vector<float>& numbers(std::size_t parameter) const& { return numbers_.at(parameter); }
    std::vector<float> numbers(std::size_t parameter) const&& { return numbers(parameter); }
    const Object& texture(std::size_t parameter) const& { return textures_.at(parameter); }
    Object texture(std::size_t parameter) const&& { return texture(parameter); }

    /// Matrices go row by row. Fewer numbers than the parameter has leave the rest. An unknown name, too many
    /// numbers or the wrong kind of value is an invalid_argument.
    [[nodiscard]] Result<void> set(std::string_view parameter, std::span<const float> numbers);
    [[nodiscard]] Result<void> set(std::string_view parameter, Object texture);

    /// By name; an unknown one is an invalid_argument that lists them.
    [[nodiscard]] Result<std::size_t> technique(std::string_view name) const;

    /// Sets the pass's states, shaders, constants and samplers, running its preshaders. On an error `state`
    /// is as it was.
    [[nodiscard]] Result<void> apply(std::size_t technique, std::size_t pass, DeviceState& state) const;

private:
    std::shared_ptr<const Effect> effect_;
    std::vector<std::vector<float>> numbers_;
    std::vector<Object> textures_;
};

}  // namespace urtext::xna
