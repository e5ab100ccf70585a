#pragma once

#include <optional>

#include "quake3/collision/geometry.hpp"
#include "quake3/collision/tuned_layout.hpp"

namespace urtext::quake3::collision {

/// What a CollisionMap holds.
struct Data {
    Geometry geometry;
    std::optional<TunedLayout> tuned;
    Bsp::Visibility visibility;
    std::int32_t cluster_count = 0;
    std::int32_t area_count = 0;
    Warnings warnings;
};

}  // namespace urtext::quake3::collision
