#include "quake3/drawing/fog.hpp"

#include "core/vector_math.hpp"

namespace urtext::quake3 {
namespace {

// The middles of the image's outer texels.
constexpr float no_distance = 1.0f / 512;
constexpr float outside = 1.0f / 32;
constexpr float inside = 31.0f / 32;

}  // namespace

FogVolume::FogVolume(const Level& level, std::size_t index)
    : fog_(level.fog_materials[index].fog.value_or(Material::Fog{})) {
    const Bsp& bsp = level.bsp;
    const Bsp::Fog& fog = bsp.fogs[index];
    const Range sides = fog.brush < 0 ? Range() : bsp.brushes[fog.brush].sides;
    if (fog.visible_side >= 0 && fog.visible_side < sides.count)
        surface_ = bsp.planes[bsp.brush_sides[sides.first + fog.visible_side].plane];
    // The first six sides of a brush are those of its box.
    for (const Bsp::BrushSide& side : Range{sides.first, std::min(sides.count, 6)}.of(bsp.brush_sides))
        sides_.push_back(bsp.planes[side.plane]);
}

bool FogVolume::holds(const Vec3& point) const {
    return std::ranges::all_of(sides_,
                               [&](const Plane& side) { return dot(point, side.normal) < side.dist; });
}

Vec2 FogVolume::coordinates(const Vec3& point, const FrameState& frame) const {
    const float distance =
        dot(point - frame.eye, frame.forward) / (8 * std::max(fog_.opaque_depth, 1.0f)) + no_distance;
    if (!surface_) return {distance, inside};
    const float depth = surface_->dist - dot(point, surface_->normal);
    const float eye_depth = surface_->dist - dot(frame.eye, surface_->normal);
    if (eye_depth >= 0) return {distance, depth < 0 ? outside : inside};
    return {distance, depth < 1 ? outside : outside + (inside - outside) * depth / (depth - eye_depth)};
}

Rgba FogVolume::color() const {
    return {level_of(fog_.color[0]), level_of(fog_.color[1]), level_of(fog_.color[2]), 255};
}

float FogVolume::density(const Vec2& coordinates) {
    const float share = std::clamp((coordinates[1] - outside) / (inside - outside), 0.0f, 1.0f);
    const float thickness = 8 * (coordinates[0] - no_distance) * share;
    return thickness > 0 ? std::sqrt(std::floor(255 * std::min(thickness, 1.0f)) / 255) : 0;
}

Image FogVolume::densities() {
    constexpr int width = 256;
    constexpr int height = 32;
    std::vector<Rgba> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const float share =
                density({(static_cast<float>(x) + 0.5f) / width, (static_cast<float>(y) + 0.5f) / height});
            pixels.push_back({255, 255, 255, static_cast<std::uint8_t>(255 * share)});
        }
    }
    return {width, height, std::move(pixels)};
}

}  // namespace urtext::quake3
