#pragma once

#include "draw/gl/objects.hpp"
#include "urtext/xna/effect_instance.hpp"

namespace urtext::draw {

/// These throw a Failure for a value that names nothing.
void set_render_states(const xna::DeviceState& state);
void set_sampler_state(GLuint sampler, const xna::SamplerState& state);

}  // namespace urtext::draw
