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

    /// The texture that the value names: R,G,B[,A], a file or an asset.
    xna::Object texture(TextureKind kind, const Game& game) const;

    std::string name, value;
    bool is_used = false;
};

/// Finds the parameters that follow the camera, by semantic or else by name.
std::vector<Tracked> find_tracked(const xna::Effect& effect);
void set_tracked(const std::vector<Tracked>& tracked, const Transforms& transforms,
                 xna::EffectInstance& instance);

/// Sets the array of matrices named Bones, if there is one, as the Skinned Model sample does. Those that are
/// not given do not move.
void set_bones(std::span<const xna::Matrix> bones, xna::EffectInstance& instance);

/// Sets a parameter to numbers, or makes it track a role such as ViewProjection. Throws a Failure.
void assign_numbers(const Assignment& assignment, xna::EffectInstance& instance,
                    std::vector<Tracked>& tracked);

/// The kind of texture that this parameter's samplers expect.
TextureKind sampled_kind(const xna::Effect& effect, std::size_t parameter);

}  // namespace urtext::draw
