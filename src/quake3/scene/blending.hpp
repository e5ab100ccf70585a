// What the graphics card does with a stage, for pictures that are made without one.
#pragma once

#include <map>
#include <span>

#include "image/color.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/quake3/material.hpp"

namespace urtext::quake3 {

/// Without pixels if it is missing.
Image image_named(const std::string& name, const std::map<std::string, Texture>& images);

/// A row of the screen, which has no alpha. It keeps each channel apart, so that loops are vectorised, and is
/// not clamped.
class ScreenRow {
public:
    void clear(std::size_t length, float grey);
    /// There is a texel for each place.
    void blend(const Stage& stage, std::span<const Rgba> texels, const Color& tint);

    Color operator[](std::size_t i) const { return {{channels_[0][i], channels_[1][i], channels_[2][i], 1}}; }

private:
    std::array<std::vector<float>, 3> channels_;
};

}  // namespace urtext::quake3
