// Collision models, .cm: a level's or a single model's. Within a model every index counts from the start of
// that model's own range. Lengths are in game units, with z up. Any thread may parse, and the bytes may go
// afterwards; copies of the result share its arrays. Every index is checked, and a fault is an error with its
// line.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/idtech4/contents.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

/// The points p with normal . p = distance.
struct CmPlane {
    Vec3 normal{};
    float distance = 0;
};

struct CmEdge {
    std::array<std::int32_t, 2> vertices{};
    std::uint16_t internal = 0;  ///< Not 0 if nothing can hit it.
    std::uint16_t users = 0;
};

struct CmPolygon {
    Range edges;  ///< In Cm::polygon_edges. A negative edge runs backwards; edge 0 is a dummy.
    CmPlane plane;
    Bounds bounds;
    std::int32_t material = 0;      ///< Its contents are the material's.
    std::array<Vec2, 3> texture{};  ///< Quake 4 only, like the next.
    std::int32_t primitive = 0;
};

struct CmBrush {
    Range planes;  ///< In Cm::brush_planes.
    Bounds bounds;
    std::uint32_t contents = 0;
    std::int32_t primitive = 0;  ///< Quake 4 only.
};

/// A node's front child, above `distance` on its axis, follows it directly.
struct CmNode {
    std::int32_t axis = -1;  ///< -1 for a leaf.
    float distance = 0;
    std::int32_t back = 0;
    /// In Cm::node_members: what the engine links to this node, in its order.
    Range polygons;
    Range brushes;
};

struct CmModel {
    std::int32_t name = 0;             ///< A level's first is "worldMap".
    std::int32_t primitive_count = 0;  ///< Quake 4 only.
    Range vertices;
    Range edges;
    Range nodes;
    Range polygons;
    Range brushes;
    Bounds bounds;
};

struct Cm {
    std::int32_t version = 1;  ///< 1 is Doom 3's "1.00"; 2 and 3 are Quake 4's.
    std::uint32_t map_crc = 0;
    Names names;
    Names materials;
    Array<CmModel> models;
    Array<Vec3> vertices;
    Array<CmEdge> edges;
    Array<CmNode> nodes;
    Array<CmPolygon> polygons;
    Array<CmBrush> brushes;
    Array<std::int32_t> polygon_edges;
    Array<CmPlane> brush_planes;
    Array<std::int32_t> node_members;
};

/// `name` is for messages.
[[nodiscard]] Result<Cm> parse_cm(Bytes bytes, std::string_view name = {}, const TextOptions& options = {});

/// Whether the engine would throw this file away and build it again, given its map's Map::geometry_crc.
inline bool is_stale(const Cm& cm, std::uint32_t geometry_crc) {
    return geometry_crc != 0 && cm.map_crc != geometry_crc;
}

}  // namespace urtext::idtech4
