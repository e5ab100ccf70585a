// Sets a compiled effect up for a camera, from what its parameters are called and from what the user says.
#pragma once

#include "draw/matrices.hpp"
#include "urtext/formats/level.hpp"
#include "urtext/xna/effect_instance.hpp"

namespace urtext::draw {

struct Transforms {
    glm::mat4 world, view, projection;
};

/// A parameter that follows the camera.
struct Tracked {
    std::string parameter;
    std::string role;  ///< Such as "worldviewprojection".
};

/// NAME=VALUE.
struct Assignment {
    /// Throws a Failure.
    explicit Assignment(std::string_view text);

    /// Bytes of a colour, a file, or an asset.
    xna::Object texture(TextureKind kind, const Game& game) const;

    std::string name, value;
    bool is_used = false;
};

/// By semantic, or else by name.
std::vector<Tracked> find_tracked(const xna::Effect& effect);
void set_tracked(const std::vector<Tracked>& tracked, const Transforms& transforms,
                 xna::EffectInstance& instance);

/// Of numbers, or of a role. Throws a Failure.
void assign_numbers(const Assignment& assignment, xna::EffectInstance& instance,
                    std::vector<Tracked>& tracked);

/// That of the samplers which read this texture parameter.
TextureKind sampled_kind(const xna::Effect& effect, std::size_t parameter);

}  // namespace urtext::draw
