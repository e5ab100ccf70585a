// A model as the tuned code reads it.
//
// That code visits the engine's nodes in the engine's order, since the first of equal hits wins, and gets its
// speed from what it leaves out. The engine passes over a polygon or a brush whose contents miss the mask or
// whose box misses the sweep box, so a subtree that holds only such ones need not be entered. Every other
// test is the plain code's own formula, done for many features of the shape at once. Lanes round as scalars
// do.
//
// That holds while no NaN or infinity arises, so both the model and the query must be tame. Others go the
// plain way.
#pragma once

#include <optional>
#include <vector>

#include "idtech4/clip/lines.hpp"
#include "idtech4/collision/planes.hpp"

namespace urtext::idtech4::clip {

struct Model;

/// Of a coordinate: products of four stay finite.
constexpr float tame_limit = 0x1p24f;
/// Of a polygon, as in the engine.
constexpr std::size_t most_tuned_sides = 64;

inline bool is_tame(const Vec3& v) {
    return std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) <= tame_limit;
}

/// A box as its lower corner and its negated upper one, so that one comparison of six lanes tells an overlap.
struct alignas(32) BoxEntry {
    std::array<float, 6> faces;
    std::uint32_t contents;
    std::int32_t item;

    Bounds bounds() const { return {{faces[0], faces[1], faces[2]}, {-faces[3], -faces[4], -faces[5]}}; }
};

struct alignas(64) TunedNode {
    BoxEntry all;  ///< Around all that is listed here and below.
    std::int32_t axis;
    float distance;
    /// Front and back. Node 0 stands for every empty subtree, and has no contents.
    std::array<std::int32_t, 2> children;
    Range entries;
};

struct TunedTree {
    std::vector<TunedNode> nodes;
    std::vector<BoxEntry> entries;
    std::int32_t root = 0;
};

/// One edge of one polygon.
struct alignas(64) TunedSide {
    BoxEntry box;  ///< It has all contents if it is exposed, and none if it is internal.
    Line line;
    std::int32_t number;
};

struct alignas(64) TunedPolygon {
    CmPlane plane;
    CentredBox box;
    Range sides;
    bool has_exposed_side;
};

/// For points. A child that is not positive is the leaf with the negated number.
struct PointNode {
    std::int32_t axis;
    float distance;
    std::array<std::int32_t, 2> children;
};

struct TunedLayout {
    /// Nothing if the model is not tame.
    static std::optional<TunedLayout> of(const Model& model);

    TunedTree for_moves;
    /// Each node lists its brushes first, with their numbers inverted.
    TunedTree for_positions;
    std::vector<TunedPolygon> polygons;
    std::vector<TunedSide> sides;

    /// Neighbouring leafs that list the same brushes are one.
    std::vector<PointNode> point_nodes;
    std::vector<Range> point_leafs;  ///< In Model::node_members.
    std::int32_t point_root = 0;
};

}  // namespace urtext::idtech4::clip
