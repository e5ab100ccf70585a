// All that decided one cell of the cliff lattice, to find where a port departs from it. Positions are in
// tiles; x grows east and y south. A trace owns all that it holds, and any number of threads may ask at once.
#pragma once

#include "urtext/factorio/cliffs.hpp"
#include "urtext/report/record.hpp"

namespace urtext::factorio {

struct TracedCorner {
    std::int32_t x = 0, y = 0;
    float elevation = 0, smoothed = 0, cliffiness = 0;
};

/// The first that applies.
enum class EdgeFate {
    below_zero,
    below_first_level,
    between_levels,
    closed_by_cliffiness,
    cleared_by_repair,
    crossed
};

struct TracedGate {
    std::string expression;
    float cliffiness = 0;  ///< What the edge's would be with only this gate.
    bool is_open = false;
};

struct TracedEdge {
    EdgeFate fate{};
    /// Where the elevation passes a level: that level, and 1 if it rises to the east or south, or else -1.
    std::optional<float> level;
    std::int32_t direction = 0;
    float cliffiness = 0;           ///< The mean of its corners'. Above 0.5 it is open.
    std::vector<TracedGate> gates;  ///< As in CliffExplanation.
};

enum class CliffStep {
    elevation,   ///< No edge passes a level.
    cliffiness,  ///< It closed an edge that does.
    repair,
    queue,      ///< The cliff stands as the fields ask for it.
    tile,       ///< Water or lava destroyed it.
    resource,   ///< A resource did.
    neighbour,  ///< An end was trimmed, since the cliff that it joined was destroyed.
    loose_end,  ///< An end was trimmed, since it joined nothing when its chunk appeared.
    map_edge,   ///< It lies outside a finite map.
    entity,     ///< A rock or the like, which reaches in from an earlier chunk, destroyed it.
};

std::string_view name_of(EdgeFate fate);
std::string_view name_of(CliffStep step);

/// One change to the cell.
struct CliffEvent {
    CliffStep step{};
    std::optional<Orientation> after;  ///< Not for the repair, which comes before there is a cliff.
    std::string side = {};             ///< Of the edge that was cleared, or the end that was trimmed.
    /// The cell that was repaired, the tile, the resource or the neighbour.
    double x = 0, y = 0;
    std::string name = {};    ///< Of the tile or the resource, here or at the neighbour.
    std::string detail = {};  ///< For people.
};

struct CliffTrace {
    double x = 0, y = 0;                  ///< Where its cliff would stand.
    std::array<TracedCorner, 4> corners;  ///< North-west, north-east, south-west and south-east.
    std::array<TracedEdge, 4> edges;      ///< West, north, east and south.
    std::int32_t code = 0, repaired_code = 0;
    std::optional<Orientation> queued;
    std::vector<CliffEvent> events;  ///< In order.
    std::optional<Orientation> cliff;
    CliffStep decided_by{};  ///< The last step that changed it.
};

/// Of the cell that holds the position. With `options.isolated`, the game has generated only the chunks that
/// touch `generated`, which must hold the position; by default only the cell's own. A surface without cliffs
/// is an error.
[[nodiscard]] Result<CliffTrace> trace_cliff(const Surface& surface, double x, double y,
                                             const CliffOptions& options = {},
                                             const std::optional<Area>& generated = {});

Record to_record(const CliffTrace& trace);
/// For people.
std::string describe(const CliffTrace& trace);

}  // namespace urtext::factorio
