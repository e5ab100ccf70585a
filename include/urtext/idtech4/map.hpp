// A level's source, .map: its entities, with their brushes and patches. Lengths are in game units, with z up.
// Any thread may parse, and the bytes may go afterwards; copies of the result share its arrays. Every index
// is checked, and a fault is an error with its line.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

/// a, b, c, d of a*x + b*y + c*z + d = 0.
using Plane = Vec4;

struct BrushSide {
    Plane plane{};  ///< Relative to its entity's origin.
    std::array<Vec3, 2> texture_matrix{};
    std::int32_t material = 0;
};

struct PatchPoint {
    Vec3 position{};  ///< Relative to its entity's origin.
    Vec2 st{};
};

struct Patch {
    std::int32_t material = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::optional<std::array<std::int32_t, 2>> subdivisions = {};  ///< Only in a patchDef3.
    Range points;                                                  ///< Row by row.
};

/// A brush, a patch or a mesh.
struct Primitive {
    Range sides;
    std::optional<Patch> patch = {};
    Keys keys = {};
    bool is_mesh = false;  ///< RBDOOM's meshDef. Only its materials and its part of the CRC are kept.
};

struct Entity {
    Keys keys;  ///< In the order of their first mention. No two differ only in case.
    std::vector<Primitive> primitives;
};

struct Map {
    float version = 1;  ///< 1 is Quake 3's syntax, 2 Doom 3's and 3 Quake 4's.
    Dialect dialect = Dialect::doom3;
    /// Of the file as written. It ties a .cm to its map, but is only an XOR: never use it as a cache key.
    std::uint32_t geometry_crc = 0;
    std::vector<Entity> entities;  ///< The first is the world.
    Array<BrushSide> sides;
    Array<PatchPoint> points;
    Names materials;         ///< As the file spells them.
    Warnings warnings = {};  ///< Syntax that was read although the dialect that was asked for refuses it.
};

struct MapOptions {
    TextOptions text = {};
    /// Whose rules apply to the CRC and to func_group. By default Quake 4's from version 3 on, and RBDOOM's
    /// with Valve's brushes or meshes.
    std::optional<Dialect> dialect = {};
};

/// The world's keys removeEntities*, overrideMaterial, forceEntityNames and moveFuncGroups have acted on the
/// result. `name` is for messages.
[[nodiscard]] Result<Map> parse_map(Bytes bytes, std::string_view name = {}, const MapOptions& options = {});

/// Whether Quake 4 spawns the entity under the server's si_entityFilter. One with keys that start with
/// "filter_" needs "filter_FILTER" set; an empty filter admits all.
bool passes_filter(const Keys& entity, std::string_view filter);

}  // namespace urtext::idtech4
