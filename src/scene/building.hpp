// What the engines' conversions share.
#pragma once

#include <algorithm>
#include <map>
#include <span>

#include "core/work_budget.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/image/texture.hpp"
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

/// How a game combines an image with what lies behind it. glTF has only the first.
enum class Mixing { normal, added, multiplied };

/// Adds each image to a scene once.
class ImageTable {
public:
    /// An image keeps its JPEG file, if `files` has that.
    ImageTable(Scene& scene, SearchPath files) : scene_(scene), files_(std::move(files)) {}

    /// Returns the picture's index, or `none` with a warning if the texture cannot be decoded. An added or
    /// multiplied image gets an alpha channel that approximates that blending. `search_name` is the name
    /// under which the search path finds the file, if that is another.
    std::int32_t add(const std::string& file, const Texture& texture, Mixing mixing = Mixing::normal,
                     std::string_view search_name = {});

private:
    Scene& scene_;
    SearchPath files_;
    std::map<std::pair<std::string, Mixing>, std::int32_t> added_;
};

/// Throws a Failure for a scene that breaks a rule of scene.hpp.
void check_rules(const Scene& scene);

}  // namespace urtext::scene
