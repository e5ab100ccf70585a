#pragma once

#include <cmath>

#include "factorio/surface/chunk.hpp"

namespace urtext::factorio {

/// The part of a circle that lies on the map.
struct Circle {
    double squared_distance(double px, double py) const { return (px - x) * (px - x) + (py - y) * (py - y); }
    bool has(double px, double py) const { return squared_distance(px, py) <= 1.0 * radius * radius; }
    bool has_on_map(double px, double py) const { return has(px, py) && contains(map, px, py); }
    /// No position in the area is nearer to the centre.
    double distance_to(const Area& area) const {
        return std::sqrt(squared_distance(std::clamp(x, area.x0, area.x1), std::clamp(y, area.y0, area.y1)));
    }
    /// The part of the square around it that lies on the map.
    Area around() const { return common_part({x - radius, y - radius, x + radius + 1, y + radius + 1}, map); }

    std::int32_t x, y, radius;
    Area map;
};

}  // namespace urtext::factorio
