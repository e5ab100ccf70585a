#include "quake3/collision/patch_planes.hpp"

#include <bit>

#include "quake3/plane.hpp"

namespace urtext::quake3::collision {
namespace {

constexpr double normal_tolerance = 0.0001;
constexpr double dist_tolerance = 0.02;

bool nearly_equal(const PatchPlane& a, const PatchPlane& b) {
    const Vec3 difference = a.normal - b.normal;
    return f64(std::abs(a.dist - b.dist)) < dist_tolerance &&
           f64(std::abs(difference[0])) < normal_tolerance &&
           f64(std::abs(difference[1])) < normal_tolerance && f64(std::abs(difference[2])) < normal_tolerance;
}

bool lies_off(const PatchPlane& plane, const Vec3& point) {
    return f64(std::abs(side_of(plane, point))) > 0.1;
}

}  // namespace

bool planes_match(const PatchPlane& listed, const PatchPlane& candidate) {
    return nearly_equal(listed, candidate) || nearly_equal(listed, candidate.flipped());
}

PatchPlaneList::PatchPlaneList(std::size_t cells)
    : newest_in_bucket_(std::bit_ceil(16 * cells + 1), no_plane) {}

std::size_t PatchPlaneList::bucket_of(float distance) const {
    // Buckets are wider than twice the tolerance. All far distances and NaN share one bucket.
    constexpr float buckets_per_unit = 16;
    constexpr float far = 1 << 20;
    const float clamped = distance < far ? std::max(distance, 0.0f) : far;
    return static_cast<std::size_t>(clamped * buckets_per_unit) & (newest_in_bucket_.size() - 1);
}

std::int32_t PatchPlaneList::append(const PatchPlane& plane) {
    const auto index = static_cast<std::int32_t>(planes_.size());
    planes_.push_back(plane);
    older_in_bucket_.push_back(std::exchange(newest_in_bucket_[bucket_of(std::abs(plane.dist))], index));
    return index;
}

std::int32_t PatchPlaneList::through(const Vec3& a, const Vec3& b, const Vec3& c) {
    Vec3 normal = cross(c - a, b - a);
    if (normalise(normal) == 0) return no_plane;
    for (std::size_t i = 0; i < planes_.size(); ++i) {
        const PatchPlane& plane = planes_[i];
        if (lies_off(plane, a) || lies_off(plane, b) || lies_off(plane, c) || dot(normal, plane.normal) < 0)
            continue;
        return static_cast<std::int32_t>(i);
    }
    return append({normal, dot(a, normal)});
}

Border PatchPlaneList::matching(const PatchPlane& candidate) {
    constexpr float reach = 0.025f;
    std::int32_t first = no_plane;
    for (const float distance : {std::abs(candidate.dist) - reach, std::abs(candidate.dist) + reach}) {
        for (std::int32_t i = newest_in_bucket_[bucket_of(distance)]; i != no_plane;
             i = older_in_bucket_[i]) {
            if ((first == no_plane || i < first) && planes_match(planes_[i], candidate)) first = i;
        }
    }
    if (first == no_plane) return {append(candidate), 0};
    return {first, nearly_equal(planes_[first], candidate) ? 0U : 1U};
}

}  // namespace urtext::quake3::collision
