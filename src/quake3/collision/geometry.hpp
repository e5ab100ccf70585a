// What collision keeps of a map, with the indirections of the file resolved.
#pragma once

#include <vector>

#include "quake3/collision/patch.hpp"
#include "urtext/quake3/bsp.hpp"

namespace urtext::quake3::collision {

struct Side {
    Plane plane;
    std::int32_t surface_flags = 0;
};

struct Brush {
    Bounds bounds;  ///< From its first six sides, which are taken on trust to be axial.
    std::int32_t contents = 0;
    Range sides;
};

struct Patch {
    PatchShape shape;
    std::int32_t contents = 0;
    std::int32_t surface_flags = 0;
    std::int32_t surface = 0;  ///< Its index in the file.
};

/// A child below 0 is a leaf, as in the file.
constexpr std::int32_t leaf_of(std::int32_t child) {
    return -1 - child;
}

struct Node {
    Plane plane;
    std::array<std::int32_t, 2> children{};
};

struct Leaf {
    std::int32_t cluster = -1;
    std::int32_t area = -1;
    Range brushes;  ///< Both in Geometry::leaf_items.
    Range patches;
};

struct Model {
    Bounds bounds;
    std::int32_t root = 0;  ///< Like a node's child: the world's tree, or another model's one leaf.
};

struct Geometry {
    Array<Side> sides;
    Array<Brush> brushes;
    std::vector<Patch> patches;
    Array<Node> nodes;
    Array<Leaf> leafs;  ///< The file's leafs, then one for each further model.
    Array<std::int32_t> leaf_items;
    Array<Model> models;
};

Geometry build_geometry(const Bsp& bsp, Warnings& warnings);

}  // namespace urtext::quake3::collision
