#pragma once

#include <map>
#include <optional>

#include "draw/gl/objects.hpp"
#include "urtext/xna/effect_instance.hpp"

namespace urtext::draw {

/// XNA's textures on the graphics card, and the units that they are bound to.
class Samplers {
public:
    explicit Samplers(bool filters_floats) : filters_floats_(filters_floats) {}

    /// A texture of another kind, or none, reads as black. Throws a Failure.
    void bind(GLuint unit, TextureKind kind, const xna::SamplerState& state, const RenderTarget& drawn_to);

private:
    void bind_texture(const std::shared_ptr<const Texture>& texture);

    bool filters_floats_;
    std::map<std::shared_ptr<const Texture>, GlObject> textures_;
    std::map<GLuint, GlObject> states_, float_copies_;  // By unit.
};

}  // namespace urtext::draw
