#include "idtech4/building/winding.hpp"

namespace urtext::idtech4::building {
namespace {

/// The heights of a winding's points over a plane.
class Heights {
public:
    Heights(Points points, const CmPlane& plane, float thickness)
        : points_(points), plane_(plane), thickness_(thickness) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            heights_[i] = height_over(plane, points[i]);
            has_front |= is_front(i);
            has_back |= is_back(i);
        }
    }

    /// Calls `keep(point, is_front, is_back)` for each point of the two parts, in order.
    void cut(const auto& keep) const {
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const std::size_t next = i + 1 == points_.size() ? 0 : i + 1;
            keep(points_[i], !is_back(i), !is_front(i));
            if ((is_front(i) && is_back(next)) || (is_back(i) && is_front(next))) keep(between(i, next), true, true);
        }
    }

    bool has_front = false, has_back = false;

private:
    bool is_front(std::size_t i) const { return heights_[i] > thickness_; }
    bool is_back(std::size_t i) const { return heights_[i] < -thickness_; }

    Vec3 between(std::size_t first, std::size_t second) const {
        Vec3 point = lerp(points_[first], points_[second], heights_[first] / (heights_[first] - heights_[second]));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (std::abs(plane_.normal[axis]) == 1) point[axis] = plane_.normal[axis] * plane_.distance;
        }
        return point;
    }

    Points points_;
    const CmPlane& plane_;
    float thickness_;
    std::array<float, Winding::capacity> heights_;
};

/// Has room for any part of a winding, convex or not.
class Part {
public:
    Part() {}  // NOLINT(modernize-use-equals-default): that could clear the array.

    void add_if(bool belongs, const Vec3& point) {
        points_[size_] = point;
        size_ += belongs ? 1 : 0;
    }

    Points points() const { return Points(points_).first(size_); }

private:
    std::array<Vec3, 2 * Winding::capacity + 1> points_;
    std::size_t size_ = 0;
};

}  // namespace

void Winding::clip(const CmPlane& plane) {
    const Heights heights(points(), plane, 0);
    if (!heights.has_front) size_ = 0;
    if (!heights.has_front || !heights.has_back) return;
    Part front;
    heights.cut([&](const Vec3& point, bool is_front, bool /*is_back*/) { front.add_if(is_front, point); });
    if (front.points().size() <= std::min(size_ + 4, capacity)) assign(front.points());
}

Side Winding::split(const CmPlane& plane, Winding& back) {
    const Heights heights(points(), plane, tolerance);
    if (!heights.has_back) return heights.has_front ? Side::front : Side::on;
    if (!heights.has_front) return Side::back;
    Part in_front, behind;
    heights.cut([&](const Vec3& point, bool is_front, bool is_back) {
        in_front.add_if(is_front, point);
        behind.add_if(is_back, point);
    });
    if (std::max(in_front.points().size(), behind.points().size()) > capacity) return Side::front;
    assign(in_front.points());
    back.assign(behind.points());
    return Side::across;
}

}  // namespace urtext::idtech4::building
