#pragma once

#include "core/array_builder.hpp"
#include "urtext/idtech4/dialects.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4 {

/// A map that may still be changed.
struct MapDraft {
    Dialect dialect = Dialect::doom3;
    std::vector<Entity> entities;
    ArrayBuilder<BrushSide> sides;
    ArrayBuilder<PatchPoint> points;
    NamesBuilder materials;
    bool has_valve_brushes = false;
};

/// What the engine does to a map after taking its CRC.
void apply_world_keys(MapDraft& map);

}  // namespace urtext::idtech4
