// What the benchmark and its module inside dhewm3 say to each other. Each request is a Request and `count`
// items, and each reply starts with the seconds taken. The structures marked so have the engine's layout on
// 64-bit Linux.
#pragma once

#include <array>

#include "support/pipes.hpp"

namespace urtext::bench {

using Point = std::array<float, 3>;
using Matrix = std::array<Point, 3>;

enum class Job : std::int32_t {
    shapes,      ///< EngineShape
    materials,   ///< Bytes: names, each ended by a NUL. Those of entities' models are among them.
    primitives,  ///< PeerPrimitive
    sides,       ///< PeerSide
    points,      ///< Point
    load_map,    ///< Bytes: its name. It is built from the last primitives, unless it has a .cm.
    load_world,  ///< Bytes: the name of a .proc. The reply has the WorldCounts of the models with the last
                 ///< names.
    queries,     ///< PeerQuery. The reply has a PeerAnswer for each.
};

struct Request {
    Job job;
    std::uint32_t count;
    std::uint32_t map_crc = 0;
};

/// The engine's.
struct EngineShape {
    struct Edge {
        std::array<std::int32_t, 2> vertices;
        Point normal;
    };

    struct Face {
        Point normal;
        float distance;
        std::array<Point, 2> bounds;
        std::int32_t edge_count;
        std::array<std::int32_t, 16> edges;
    };

    std::int32_t kind, vertex_count;
    std::array<Point, 32> vertices;
    std::int32_t edge_count;
    std::array<Edge, 33> edges;
    std::int32_t face_count;
    std::array<Face, 16> faces;
    Point centre;
    std::array<Point, 2> bounds;
    bool is_convex;
};
static_assert(sizeof(EngineShape) == 2828);

struct PeerSide {
    std::array<float, 4> plane;
    std::int32_t material;
};

/// Its sides or points follow those of the one before.
struct PeerPrimitive {
    std::int32_t entity_name;  ///< -1 if it belongs to the same entity as the one before.
    std::int32_t side_count;
    std::int32_t material, width, height;  ///< Of a patch, if the width is not 0.
    std::int32_t has_subdivisions;
    std::array<std::int32_t, 2> subdivisions;
};

struct WorldCounts {
    std::size_t vertices = 0, indices = 0;
};

enum class QueryKind : std::int32_t { trace, contacts, contents, rotation };

constexpr std::int32_t most_contacts = 32;

struct PeerQuery {
    QueryKind kind;
    Point start;
    Point target;     ///< The end, or the pivot.
    Point direction;  ///< Of contacts or a rotation,
    float amount;     ///< and their depth or its degrees.
    std::int32_t room;
    std::int32_t shape;  ///< -1 for a point.
    Matrix axis;
    std::int32_t mask;
    std::int32_t model;  ///< A shape's number is inverted.
    Point origin;
    Matrix model_axis;
};

/// The engine's.
struct EngineHit {
    std::int32_t kind;
    Point point, normal;
    float distance;
    std::int32_t contents;
    const void* material;
    std::int32_t model_feature, shape_feature, entity, id;
};

/// The engine's.
struct EngineTrace {
    float fraction;
    Point end;
    Matrix end_axis;
    EngineHit hit;
};
static_assert(sizeof(EngineTrace) == 120);

struct PeerAnswer {
    EngineTrace trace;
    std::int32_t number;  ///< The contents, or the count of contacts.
    std::array<EngineHit, most_contacts> contacts;
};

}  // namespace urtext::bench
