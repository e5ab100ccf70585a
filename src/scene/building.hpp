// What the engines' conversions share.
#pragma once

#include <algorithm>
#include <span>

#include "core/work_budget.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// In id's engines a unit is an inch.
constexpr float metres_per_inch = 0.0254f;

constexpr Vec3 direction_from_z_up(const Vec3& v) {
    return {v[0], v[2], 0 - v[1]};
}

constexpr Vec3 point_from_z_up(const Vec3& v) {
    return direction_from_z_up({v[0] * metres_per_inch, v[1] * metres_per_inch, v[2] * metres_per_inch});
}

/// `axes` are where the model's x, y and z point.
Transform placement_from_z_up(const Vec3& origin, const std::array<Vec3, 3>& axes);

/// Shear and projection are lost.
Transform decomposed(const Matrix& matrix);
Matrix composed(const Transform& transform);
Matrix inverse(const Matrix& matrix);
/// `inner` acts first.
Matrix product(const Matrix& outer, const Matrix& inner);
/// Transforms the primitive's positions and normals.
void bake(const Matrix& matrix, Primitive& primitive);

/// Converts an sRGB value from 0 to 1.
float to_linear(float shown);
Vec3 to_linear(const Vec3& shown);

/// Gives the light the strength at which Blender shows a white surface that faces it with the linear colour
/// `seen`, from 1 m away.
void set_brightness(Light& light, const Vec3& seen);

/// Gives the item's index.
template <class T>
std::int32_t append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<std::int32_t>(items.size() - 1);
}

/// The mesh's primitive of that material, which is added if there is none.
Primitive& primitive_for(Mesh& mesh, std::int32_t material);

/// `indices` run clockwise, and count from the next vertex to be added.
void add_clockwise(Primitive& primitive, std::span<const std::uint32_t> indices);

/// From a surface to a layer over it, in metres: enough for a depth of 24 bits to tell them apart from 80 m.
constexpr float layer_lift = 0.004f;

/// A player's view is 90 degrees wide on a screen of 4 by 3.
constexpr float players_vertical_degrees = 73.7398f;

/// A node that looks along `ahead`, which is not zero. Both are in id's units and axes.
Transform aimed_from_z_up(const Vec3& place, const Vec3& ahead);
Node players_camera(const Vec3& eye, const Vec3& ahead);

/// Throws a Failure for a scene that breaks a rule of scene.hpp.
void check_rules(const Scene& scene);

}  // namespace urtext::scene
