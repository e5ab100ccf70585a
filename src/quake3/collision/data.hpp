#pragma once

#include <optional>

#include "quake3/collision/geometry.hpp"
#include "quake3/collision/tuned_layout.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3::collision {

/// What a CollisionMap holds.
struct Data {
    Geometry geometry;
    std::optional<TunedLayout> tuned;
    Bsp::Visibility visibility;
    std::int32_t cluster_count = 0;
    std::int32_t area_count = 0;
    Warnings warnings;

    /// Throws a Failure.
    static Data of(const Bsp& bsp, const CollisionOptions& options);
    static CollisionMap as_map(std::shared_ptr<const Data> data) { return CollisionMap(std::move(data)); }
    static const Data& inside(const CollisionMap& map) { return *map.data_; }
};

/// Whether every query is safe on data from anywhere.
bool is_valid(const Data& data);
bool is_valid(const Bsp::Visibility& visibility, std::int32_t cluster_count, std::int32_t area_count);

}  // namespace urtext::quake3::collision
