#pragma once

#include "quake3/model/figures.hpp"
#include "quake3/scene/material_converter.hpp"

namespace urtext::quake3 {

/// A node for each model of each prop, under its entity's. Node i of `made` is entity i. Throws a Failure.
void add_props(scene::Scene& made, const Level& level, MaterialConverter& converter);

/// Frames are morph targets, and tags are nodes. With `files`, JPEG images are embedded as they are. Throws a
/// Failure.
scene::Scene to_scene(const Figure& figure, const SearchPath& files);

}  // namespace urtext::quake3
