// A Quake 3 map (IBSP 46) as plain data. Lengths are in game units, with z up. Any thread may parse one, or
// read the result.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "urtext/core/array.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::quake3 {

/// What fills a brush or a patch. A trace's mask says which of these block it.
namespace contents {
constexpr std::int32_t solid = 0x1;
constexpr std::int32_t lava = 0x8;
constexpr std::int32_t slime = 0x10;
constexpr std::int32_t water = 0x20;
constexpr std::int32_t fog = 0x40;
constexpr std::int32_t area_portal = 0x8000;
constexpr std::int32_t player_clip = 0x10000;
constexpr std::int32_t monster_clip = 0x20000;
constexpr std::int32_t teleporter = 0x40000;
constexpr std::int32_t jump_pad = 0x80000;
constexpr std::int32_t cluster_portal = 0x100000;
constexpr std::int32_t do_not_enter = 0x200000;
constexpr std::int32_t bot_clip = 0x400000;
constexpr std::int32_t body = 0x2000000;
constexpr std::int32_t corpse = 0x4000000;
constexpr std::int32_t detail = 0x8000000;
constexpr std::int32_t structural = 0x10000000;
constexpr std::int32_t translucent = 0x20000000;
constexpr std::int32_t trigger = 0x40000000;
constexpr std::int32_t no_drop = INT32_MIN;

constexpr std::int32_t mask_all = -1;
constexpr std::int32_t mask_player = solid | player_clip | body;
constexpr std::int32_t mask_shot = solid | body | corpse;
constexpr std::int32_t mask_water = water | lava | slime;
}  // namespace contents

/// The points p with p . normal = dist.
struct Plane {
    Vec3 normal{};
    float dist = 0;
    std::uint8_t type = 0;      ///< The first axis whose component is exactly +1, else 3.
    std::uint8_t signbits = 0;  ///< Bit i is set if component i is below zero.
    std::uint16_t padding = 0;
};

/// A name of up to 64 bytes, as the file stores it.
struct ShaderName {
    std::array<char, 64> bytes{};

    std::string text() const&& { return std::string(text()); }
    std::string_view text() const& {
        const std::string_view all(bytes.data(), bytes.size());
        return all.substr(0, all.find('\0'));
    }
};

/// Every lump of the file. Copies share the arrays. Each index and range has been checked, unless its field
/// says otherwise.
struct Bsp {
    struct Shader {
        ShaderName name;
        std::int32_t surface_flags = 0;
        std::int32_t contents = 0;
    };

    struct Node {
        std::int32_t plane = 0;
        std::array<std::int32_t, 2> children{};  ///< Front, back. A child c below 0 is leaf -1 - c.
        std::array<std::int32_t, 3> mins{};
        std::array<std::int32_t, 3> maxs{};
    };

    struct Leaf {
        std::int32_t cluster = 0;  ///< Negative inside solid. May lie past the visibility lump.
        std::int32_t area = 0;     ///< Negative for none.
        std::array<std::int32_t, 3> mins{};
        std::array<std::int32_t, 3> maxs{};
        Range leaf_surfaces;
        Range leaf_brushes;
    };

    struct Model {
        Bounds bounds;
        Range surfaces;
        Range brushes;
    };

    struct Brush {
        Range sides;  ///< None, or at least six. With none, `first` is unchecked.
        std::int32_t shader = 0;
    };

    struct BrushSide {
        std::int32_t plane = 0;
        std::int32_t shader = 0;
    };

    struct Vertex {
        Vec3 position{};
        Vec2 texture{};
        Vec2 lightmap{};  ///< Not finite in some real maps.
        Vec3 normal{};
        std::array<std::uint8_t, 4> rgba{};
    };

    struct Fog {
        ShaderName shader;
        std::int32_t brush = 0;         ///< -1 for a fog that fills the whole map.
        std::int32_t visible_side = 0;  ///< Of that brush, or -1.
    };

    enum class SurfaceType : std::int32_t { planar = 1, patch = 2, triangles = 3, flare = 4 };

    struct Surface {
        std::int32_t shader = 0;
        std::int32_t fog = 0;  ///< -1 for none.
        SurfaceType type{};    ///< May be none of the four.
        Range vertices;        ///< A patch's control points, row by row.
        Range indices;         ///< Their values count from vertices.first.
        /// Unchecked. -1 means unlit, -2 white, and any other number that names no lightmap vertex colours.
        std::int32_t lightmap = 0;
        std::array<std::int32_t, 4> lightmap_rectangle{};
        Vec3 origin{};
        std::array<Vec3, 3> vectors{};  ///< The last is a planar surface's normal.
        std::int32_t patch_width = 0;
        std::int32_t patch_height = 0;
    };

    /// 128 by 128 RGB.
    using Lightmap = std::array<std::uint8_t, std::size_t{128} * 128 * 3>;

    struct LightSample {
        std::array<std::uint8_t, 3> ambient{};
        std::array<std::uint8_t, 3> directed{};
        std::uint8_t polar = 0;  ///< Both angles have 256 steps to a turn.
        std::uint8_t azimuth = 0;
    };

    /// One row of bits for each cluster. Without rows, everything is visible.
    struct Visibility {
        std::int32_t row_bytes = 0;
        Array<std::uint8_t> rows;
    };

    std::string entity_text;  ///< Up to the lump's first NUL. See parse_entities.
    Array<Shader> shaders;
    Array<Plane> planes;
    Array<Node> nodes;  ///< Node 0 is the root.
    Array<Leaf> leafs;
    Array<std::int32_t> leaf_surfaces;
    Array<std::int32_t> leaf_brushes;
    Array<Model> models;  ///< Model 0 is the world.
    Array<Brush> brushes;
    Array<BrushSide> brush_sides;
    Array<Vertex> vertices;
    Array<std::int32_t> indices;
    Array<Fog> fogs;
    Array<Surface> surfaces;
    Array<Lightmap> lightmaps;
    Array<LightSample> light_grid;
    Visibility visibility;

    std::int32_t cluster_count = 0;
    std::int32_t area_count = 0;
    /// Where each lump lay in the file, in bytes, in the order of the fields above.
    std::array<Range, 17> lumps{};
    std::string name;  ///< As given to parse_bsp.
    Warnings warnings;
    std::int32_t version = 46;  ///< Or 47 for Quake Live.
};

/// Copies what it keeps, so `file` may go afterwards. `name` is for messages. Where every dialect refuses a
/// map, the error has the engine's words; where it would crash or read out of bounds, there is an error too.
[[nodiscard]] Result<Bsp> parse_bsp(Bytes file, std::string_view name = {});

/// What the engine publishes as sv_mapChecksum.
std::int32_t map_checksum(Bytes file);

}  // namespace urtext::quake3
