// Where a level's models stand, for drawing and for export.
#pragma once

#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// Some surfaces of a geometry.
struct Shape {
    /// All of a geometry's surfaces, with their own materials.
    static Shape of(std::string_view name, const Geometry& geometry);

    std::string name;
    Geometry geometry;
    Range surfaces;
    std::vector<std::string> materials;  ///< One for each surface, with any skin applied.
};

struct Transform {
    Vec3 origin{};
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    /// From "origin", and "rotation" or "angle". Where there are keys with `prefix` in front, those count.
    static Transform of(const Keys& keys, const std::string& prefix = {});
};

struct Instance {
    std::string name;
    Keys own_keys = {};
    Keys keys = {};  ///< Its own keys and those of its entityDef.
    Transform transform = {};
    std::int32_t shape = -1;
    std::int32_t area = -1;  ///< For an area's own model.
};

struct Layout {
    std::vector<Shape> shapes;
    std::vector<Instance> instances;  ///< The areas, then the entities.
    Areas areas;                      ///< It has none if the level was never compiled.
};

/// The entities that pass the filter, without shapes.
std::vector<Instance> entities_of(const Level& level, std::string_view entity_filter);

/// Throws a Failure.
Layout lay_out(const Level& level, std::string_view entity_filter);

/// A model by the name that a key gives it, or null.
template <class T>
const T* asset_named(const Assets<T>& assets, const std::string& folded_name) {
    auto found = assets.find(folded_name);
    if (found == assets.end()) found = assets.find(folded_name + 'c');
    return found == assets.end() ? nullptr : found->second.get();
}

}  // namespace urtext::idtech4
