// Convex solids as polygons. These are in id's units and axes.
#pragma once

#include <span>

#include "scene/building.hpp"

namespace urtext::scene {

/// The points p with normal . p <= distance.
struct HalfSpace {
    Vec3 normal{};
    float distance = 0;
};

/// The corners of the solid's face on `sides[index]`, clockwise from outside. Empty if there is no such
/// face, or if the sides do not close it.
std::vector<Vec3> face_of(std::span<const HalfSpace> sides, std::size_t index);

/// The indices of a polygon's triangle fan.
std::vector<std::uint32_t> fan_indices(std::size_t corners);

/// Gathers collision as polygons, with a material for each kind.
class CollisionMeshBuilder {
public:
    explicit CollisionMeshBuilder(Scene& scene) : scene_(scene) {}

    /// `kind` names the material; all but "solid" and "patch" can be seen through. `corners` run clockwise.
    void add(std::int32_t mesh, const std::string& kind, std::span<const Vec3> corners, const Vec3& normal);
    void add_solid(std::int32_t mesh, const std::string& kind, std::span<const HalfSpace> sides);

private:
    std::int32_t material_of(const std::string& kind);

    Scene& scene_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

}  // namespace urtext::scene
