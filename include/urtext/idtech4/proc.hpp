// A level as compiled for drawing, .proc. Lengths are in game units, with z up. Any thread may parse, and the
// bytes may go afterwards; copies of the result share its arrays. Every index is checked, and a fault is an
// error with its line.
#pragma once

#include <cstdint>
#include <string_view>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/idtech4/areas.hpp"
#include "urtext/idtech4/geometry.hpp"
#include "urtext/idtech4/text.hpp"

namespace urtext::idtech4 {

/// "_area0" and so on are the areas' own. Any other belongs to the entity whose "model" key names it.
struct ProcModel {
    std::int32_t name = 0;
    Range surfaces;
    std::int32_t sky = 0;  ///< Quake 4: not 0 if the sky can be seen from this area.
};

/// A static light's shadow volume, named "_prelight_" and the light's name.
struct ShadowModel {
    std::int32_t name = 0;
    Range vertices;
    Range indices;
    std::int32_t indices_without_caps = 0;
    std::int32_t indices_without_front_caps = 0;
    std::int32_t cap_plane_bits = 0;
};

struct Proc {
    Dialect dialect = Dialect::doom3;
    std::uint32_t map_crc = 0;  ///< Only Quake 4 stores it.
    Names names;
    Array<ProcModel> models;
    Geometry geometry;
    Array<ShadowModel> shadow_models;
    Array<Vec3> shadow_vertices;
    Array<std::uint32_t> shadow_indices;  ///< Counted from their model's first vertex.
    Areas areas;
};

/// `name` is for messages.
[[nodiscard]] Result<Proc> parse_proc(Bytes bytes, std::string_view name = {},
                                      const TextOptions& options = {});

}  // namespace urtext::idtech4
