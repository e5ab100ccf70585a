#pragma once

#include <cstdint>
#include <vector>

#include "core/vector_math.hpp"

namespace urtext::quake3::collision {

struct PatchPlane {
    Vec3 normal{};
    float dist = 0;

    PatchPlane flipped() const { return {-normal, -dist}; }
};

/// A side of a facet. Its plane faces out of the facet, unless it is inward.
struct Border {
    std::int32_t plane = 0;
    std::uint32_t inward = 0;  ///< 1 or 0. A bool would leave padding, which the cache forbids.
};

constexpr std::int32_t no_plane = -1;

/// Whether the two are the same within the engine's tolerances, either way round.
bool planes_match(const PatchPlane& listed, const PatchPlane& candidate);

/// The planes of one patch. A search takes the first that is near enough, so their order shapes the facets.
class PatchPlaneList {
public:
    explicit PatchPlaneList(std::size_t cells);

    /// A plane through the triangle that faces its way, or no_plane if it has no area.
    std::int32_t through(const Vec3& a, const Vec3& b, const Vec3& c);
    Border matching(const PatchPlane& candidate);

    const PatchPlane& operator[](std::int32_t index) const { return planes_[index]; }
    const std::vector<PatchPlane>& planes() const { return planes_; }

private:
    std::int32_t append(const PatchPlane& plane);
    std::size_t bucket_of(float distance) const;

    std::vector<PatchPlane> planes_;
    // Chains of planes at about the same distance from the origin, which spare matching() a scan.
    std::vector<std::int32_t> newest_in_bucket_;
    std::vector<std::int32_t> older_in_bucket_;
};

}  // namespace urtext::quake3::collision
