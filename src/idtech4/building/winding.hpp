// Convex polygons, cut as the engine cuts them.
#pragma once

#include <span>

#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4::building {

using Points = std::span<const Vec3>;

/// How near to a plane or a vertex counts as on it.
constexpr float tolerance = 0.1f;

/// The engine leaves uncut what would get more points than it has room for.
class Winding {
public:
    static constexpr std::size_t capacity = 64;

    Winding() {}  // NOLINT(modernize-use-equals-default): that could clear the array.
    explicit Winding(Points points) { assign(points); }
    Winding(const Winding&) = delete;
    Winding& operator=(const Winding&) = delete;

    void assign(Points points) { size_ = std::ranges::copy(points, points_.begin()).out - points_.begin(); }
    Points points() const { return Points(points_).first(size_); }

    /// Keeps what is in front of the plane, and nothing that lies wholly in it.
    void clip(const CmPlane& plane);
    /// With Side::across it keeps the front, and `back` gets the rest. Otherwise it stays whole.
    Side split(const CmPlane& plane, Winding& back);

private:
    std::array<Vec3, capacity> points_;
    std::size_t size_ = 0;
};

inline Bounds bounds_around(Points points) {
    Bounds bounds = no_bounds;
    for (const Vec3& point : points) include_point(bounds, point);
    return bounds;
}

/// Spares most windings a cut.
struct Ball {
    explicit Ball(const Bounds& bounds) {
        const Vec3 half = (bounds.maxs - bounds.mins) * 0.5f;
        centre = bounds.mins + half;
        radius = magnitude(half) + tolerance;
    }

    Side side_of(const CmPlane& plane) const {
        const float height = height_over(plane, centre);
        if (height > radius) return Side::front;
        return height < -radius ? Side::back : Side::across;
    }

    Vec3 centre;
    float radius;
};

/// What a winding is a part of.
struct Origin {
    CmPlane plane;
    std::int32_t material = 0;
    std::int32_t primitive = 0;  ///< Negated for a patch.
};

/// Many windings in one block.
class Windings {
public:
    std::size_t size() const { return ranges_.size(); }
    Points operator[](std::size_t index) const { return ranges_[index].of(points_); }

    void add(Points points) {
        ranges_.push_back({static_cast<std::int32_t>(points_.size()), static_cast<std::int32_t>(points.size())});
        for (const Vec3& point : points) points_.push_back(point);
    }

    void clear() {
        points_.clear();
        ranges_.clear();
    }

private:
    std::vector<Vec3> points_;
    std::vector<Range> ranges_;
};

}  // namespace urtext::idtech4::building
