#pragma once

#include <map>

#include "core/work_budget.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/quake3/material.hpp"

namespace urtext::quake3 {

/// A sky's box with its clouds over it, at time 0. `budget` counts pixels. Throws a Failure.
Image panorama_of(const Material& sky, const std::map<std::string, Texture>& images, WorkBudget& budget);

}  // namespace urtext::quake3
