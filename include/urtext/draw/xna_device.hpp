// XNA's graphics device, with Direct3D 9's pixel centres, depth range and culling. It belongs to its
// context's thread, and must not outlive that context. A call that reaches past its buffers, or a shader that
// cannot be translated, is an error.
#pragma once

#include "urtext/draw/context.hpp"
#include "urtext/xna/effect_instance.hpp"
#include "urtext/xna/vertices.hpp"

namespace urtext::draw {

/// BasicEffect, SkinnedEffect, DualTextureEffect, EnvironmentMapEffect or AlphaTestEffect, by the material's
/// kind.
struct StockEffect {
    struct Light {
        Vec3 direction{0, 0, -1};
        Vec3 diffuse{}, specular{};
    };

    /// As XNA's EnableDefaultLighting.
    void use_default_lights();

    xna::Material material;  ///< Its references are not looked at.
    /// A BasicEffect without one is untextured. The others then use what is bound, as in FNA.
    xna::Object texture, second_texture;
    xna::Matrix world = xna::identity_matrix, view = xna::identity_matrix, projection = xna::identity_matrix;
    bool is_lit = false;  ///< Only a BasicEffect has the choice.
    bool lights_pixels = false;
    Vec3 ambient{};
    std::array<Light, 3> lights{};
    bool has_fog = false;
    Vec3 fog_color{};
    float fog_start = 0, fog_end = 1;
    std::vector<xna::Matrix> bones;  ///< Up to 72. Those that are absent are the identity.
};

enum class Primitive { triangle_list, triangle_strip, line_list, line_strip };

struct DrawCall {
    std::shared_ptr<const xna::VertexBuffer> vertices;
    std::shared_ptr<const xna::IndexBuffer> indices = {};  ///< May be null.
    Primitive primitive = Primitive::triangle_list;
    std::int32_t first = 0;
    std::int32_t count = 0;  ///< Of indices, or without those of vertices.
    std::int32_t vertex_offset = 0;
};

struct XnaDeviceOptions {
    /// Filter textures in floating point and round once, as screenshots of real XNA show. It takes four times
    /// the memory, and matters only on drivers that filter in 8 bits, such as llvmpipe.
    bool exact_filtering = true;
};

/// Shaders are translated, and buffers and textures sent, when first drawn with, and are kept as long as the
/// device.
class XnaDevice {
public:
    explicit XnaDevice(const Context& context, const XnaDeviceOptions& options = {});
    XnaDevice(XnaDevice&&) noexcept;
    ~XnaDevice();

    /// Give it to EffectInstance::apply(), or change it. A shader that is set here replaces a stock effect's.
    xna::DeviceState& state() &;

    /// Sets its shaders, constants and textures, and no other state.
    [[nodiscard]] Result<void> apply(const StockEffect& effect);

    /// Elements are bound by usage; one that the vertices lack is (0, 0, 0, 1), or white for a colour. With
    /// no vertex shader, the position is in clip space, and colour and texture coordinates are passed on.
    [[nodiscard]] Result<void> draw(const RenderTarget& target, const DrawCall& call);

private:
    struct Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace urtext::draw
