// The engine searches a grid of 32 cells an axis, which takes quadratic time on a dense model. Here a grid as
// fine as the tolerance finds the same candidates, and the engine's grid only ranks them.
#include "idtech4/static/weld.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "idtech4/arithmetic.hpp"

namespace urtext::idtech4 {
namespace {

template <std::size_t Size>
class Welder {
public:
    using Point = std::array<float, Size>;

    Welder(std::span<const Point> points, float tolerance)
        : points_(points),
          tolerance_(tolerance),
          newest_(std::bit_ceil(2 * points.size() + 1), none),
          older_(points.size()) {
        for (std::size_t axis = 0; axis < Size && !points.empty(); ++axis) {
            const auto [low, high] =
                std::ranges::minmax(points, {}, [&](const Point& point) { return point[axis]; });
            const float margin = 2 * 32 * tolerance;
            origin_[axis] = low[axis] - margin;
            coarse_cell_[axis] = (high[axis] + margin - origin_[axis]) / 32;
        }
    }

    std::int32_t place(std::int32_t index) {
        const Point& point = points_[index];
        if (tolerance_ < 0 || !std::ranges::all_of(point, [](float value) { return std::isfinite(value); }))
            return index;
        std::int32_t best = none;
        for (unsigned corner = 0; corner < 1U << Size; ++corner) {
            for (std::int32_t other = newest_[bucket(point, corner)]; other != none; other = older_[other]) {
                if (!is_near(point, points_[other])) continue;
                if (best == none ||
                    std::pair(rank(point, other), -other) < std::pair(rank(point, best), -best))
                    best = other;
            }
        }
        if (best != none) return best;
        older_[index] = std::exchange(newest_[bucket(point, std::nullopt)], index);
        return index;
    }

private:
    static constexpr std::int32_t none = -1;

    bool is_near(const Point& a, const Point& b) const {
        return std::ranges::equal(a, b, [&](float x, float y) { return std::abs(x - y) <= tolerance_; });
    }

    // The hash bucket of the fine cell that holds the point, or one corner of its search box.
    std::size_t bucket(const Point& point, std::optional<unsigned> corner) const {
        const double reach =
            1.25 * static_cast<double>(std::max(tolerance_, std::numeric_limits<float>::min()));
        std::uint64_t hash = 0;
        for (std::size_t axis = 0; axis < Size; ++axis) {
            const double shift = corner ? static_cast<double>(*corner >> axis & 1) - 0.5 : 0;
            const double cell =
                std::floor(static_cast<double>(point[axis]) / (2 * reach) + shift) + 0.0;  // No -0.
            hash = (hash ^ std::bit_cast<std::uint64_t>(cell)) * 0x9e3779b97f4a7c15;
            hash ^= hash >> 32;
        }
        return (hash * 0x9e3779b97f4a7c15 >> 32) & (newest_.size() - 1);
    }

    // The order in which the engine's search around `point` reaches the cell of `other`.
    std::int64_t rank(const Point& point, std::int32_t other) const {
        std::int64_t order = 0;
        for (std::size_t axis = 0; axis < Size; ++axis) {
            const float scale = 1 / coarse_cell_[axis];
            const std::int64_t first =
                truncated((point[axis] - origin_[axis] - coarse_cell_[axis] * 0.5f) * scale);
            order += (truncated((points_[other][axis] - origin_[axis]) * scale) - first) << axis;
        }
        return order;
    }

    std::span<const Point> points_;
    float tolerance_;
    Point origin_{};
    Point coarse_cell_{};
    std::vector<std::int32_t> newest_;
    std::vector<std::int32_t> older_;
};

}  // namespace

template <std::size_t Size>
std::vector<std::int32_t> weld(std::span<const std::array<float, Size>> points, float tolerance) {
    Welder<Size> welder(points, tolerance);
    std::vector<std::int32_t> used(points.size());
    for (std::int32_t index = 0; std::int32_t& replacement : used) replacement = welder.place(index++);
    return used;
}

template std::vector<std::int32_t> weld<2>(std::span<const std::array<float, 2>>, float);
template std::vector<std::int32_t> weld<3>(std::span<const Vec3>, float);

}  // namespace urtext::idtech4
