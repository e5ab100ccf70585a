// The shaders behind Renderer.
#pragma once

#include "draw/gl/objects.hpp"

namespace urtext::draw {

struct ProgramKind {
    bool is_lit, has_second, has_relief, is_shadow;

    auto operator<=>(const ProgramKind&) const = default;
};

enum class TextureUnit { image, light, falloff, second, normals, specular };

/// The uniform that moves that texture's coordinates.
const char* move_of(TextureUnit unit);

/// Throws a Failure.
GlObject fixed_program(const ProgramKind& kind);

}  // namespace urtext::draw
