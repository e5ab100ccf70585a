// Where a level's models stand, for drawing and for export.
#pragma once

#include "idtech4/drawing/rig.hpp"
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
    std::shared_ptr<const Rig> rig = {};
    const Rig::Animation* pose = nullptr;  ///< The rig's, whose first frame the geometry shows.
};

/// What showing it takes of a budget of vertices.
inline std::size_t cost_of(const Surface& surface) {
    return surface.vertices.count + std::size_t{1} * surface.indices.count / 3;
}

struct Instance {
    std::string name;
    Keys own_keys = {};
    Keys keys = {};  ///< Its own keys and those of its entityDef.
    Transform transform = {};
    std::int32_t shape = -1;
    std::int32_t area = -1;  ///< For an area's own model.
    bool is_hidden = false;  ///< Until a trigger reveals it.

    struct Attachment {
        std::int32_t carrier = 0;  ///< An earlier instance, whose shape has a rig.
        std::int32_t joint = 0;
        Transform on_joint = {};
    };
    std::optional<Attachment> attachment = {};  ///< Of a head, or of what a character holds.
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
/// One entity with these keys, at the origin. It adds what is missing or broken to `warnings`.
Layout lay_out(const Declarations& declarations, Instance entity, Warnings& warnings);

/// The first player's eye, if there is a place for one.
std::optional<Transform> first_view(const Layout& layout);

/// A model by the name that a key gives it, or null.
template <class T>
const T* asset_named(const Assets<T>& assets, const std::string& folded_name) {
    auto found = assets.find(folded_name);
    if (found == assets.end()) found = assets.find(folded_name + 'c');
    return found == assets.end() ? nullptr : found->second.get();
}

}  // namespace urtext::idtech4
