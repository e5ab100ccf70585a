// What a material does to a surface's vertices in one frame. It is the engine's arithmetic without its
// overbright bit, so that identity lighting is 1.
#pragma once

#include <algorithm>

#include "quake3/drawing/world.hpp"

namespace urtext::quake3 {

/// A model's lighting, from the light grid. The world has none.
struct ModelLight {
    Vec3 ambient{}, directed{}, direction{};
};

/// Where there is no light grid. It comes from the default sun.
constexpr ModelLight even_light{{182, 182, 182}, {150, 150, 150}, {3.0f / 7, 2.0f / 7, 6.0f / 7}};

struct FrameState {
    double seconds = 0;
    Vec3 eye{};  ///< In the model's space.
    Vec3 forward{1, 0, 0}, left{0, 1, 0}, up{0, 0, 1};
    ModelLight light = {};
};

/// A colour channel from 0 to 1 as a byte. It is clamped, and NaN gives 0.
inline std::uint8_t level_of(float share) {
    return static_cast<std::uint8_t>(share > 0 ? 255 * std::min(share, 1.0f) : 0);
}

/// The fractional part, from 0 up to 1. It is 0 for a number that is not finite.
double fraction_of(double number);

/// The sine of an angle in whole turns, from a table of 1024 steps like the engine's.
float table_sine(double turns);

/// Value noise from -1 to 1. The engine's is made of the C library's random numbers, so ours differs.
float smooth_noise(double place);
float value_of(const Wave& wave, double seconds);

/// The material's stages, or those that the engine gives a bare image under this lightmap number.
std::vector<Stage> stages_of(const Material& material, std::int32_t lightmap);

enum class Joining { none, multiplied, added };

/// Whether the engine draws the first two stages as one, with two textures. That shows where surfaces
/// overlap, and it applies their colour only once.
Joining joining_of(std::span<const Stage> stages);

void deform(DrawSurface& surface, const Deformation& deformation, const FrameState& frame);
Rgba color_of(const Stage& stage, const DrawVertex& vertex, const FrameState& frame);
Vec2 coordinates_of(const Stage& stage, const DrawVertex& vertex, const FrameState& frame);
/// The stage must have images.
const std::string& image_of(const Stage& stage, double seconds);

/// As the engine uploads an image: with sides rounded down to powers of two, and with mipmaps that round
/// down, which darkens what is far. Anything but one level of pixels is returned as it is.
Texture with_mipmaps(const Texture& image);

ModelLight light_at(const Level& level, const Vec3& point);

}  // namespace urtext::quake3
