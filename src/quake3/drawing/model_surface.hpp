#pragma once

#include "quake3/drawing/shading.hpp"
#include "quake3/model/figures.hpp"

namespace urtext::quake3 {

/// In the model's own space.
DrawSurface surface_at(const Md3& model, const Md3::Surface& surface, const FrameBlend& frames);

/// The level of detail for its size in the view. `view_slope` is the tangent of half the vertical field of
/// view.
const Model::Detail& detail_seen(const PosedModel& posed, const FrameState& view, float view_slope);

}  // namespace urtext::quake3
