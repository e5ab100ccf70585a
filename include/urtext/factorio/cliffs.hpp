// The cliffs of a surface, and the entities that bear on them. Positions are in tiles; x grows east and y
// south. Results own all that they hold, and any number of threads may ask at once. An area that is inside
// out or too large, a faulty definition, or NaN in a field that decides the result, is an error.
#pragma once

#include <optional>

#include "urtext/factorio/surface.hpp"

namespace urtext::factorio {

/// In the game's order.
enum class Orientation : std::uint8_t {
    west_to_east,
    north_to_south,
    east_to_west,
    south_to_north,
    west_to_north,
    north_to_east,
    east_to_south,
    south_to_west,
    west_to_south,
    north_to_west,
    east_to_north,
    south_to_east,
    west_to_none,
    none_to_east,
    east_to_none,
    none_to_west,
    north_to_none,
    none_to_south,
    south_to_none,
    none_to_north,
};

/// Such as "west-to-east".
std::string_view name_of(Orientation orientation);

struct Cliff {
    double x = 0, y = 0;
    Orientation orientation{};

    bool operator==(const Cliff&) const = default;
};

struct Entity {
    double x = 0, y = 0;
    std::string name;

    bool operator==(const Entity&) const = default;
};

enum class Stage {
    queue,    ///< What the fields ask for.
    map,      ///< What stands in the game: less what water, lava and resources destroy, and with loose ends
              ///< trimmed.
    preview,  ///< What the game's preview shows: less those near water or lava, and untrimmed.
};

struct CliffOptions {
    Stage stage = Stage::map;
    unsigned jobs = 0;  ///< Threads; 0 for one for each processor. It never changes the result.
    /// For the map: the resources that stand there, in place of those that Urtext would place.
    std::optional<std::vector<Entity>> resources;
    /// For the map: as if the game had generated only the chunks that touch the area, so that nothing beyond
    /// them trims or destroys a cliff. It is for comparing with such a game.
    bool isolated = false;
    ProgressSink progress;
};

/// The cliffs in `area`, by y and then x, as they are once all around them has been generated. So a cliff
/// is the same in every area that holds it.
[[nodiscard]] Result<std::vector<Cliff>> find_cliffs(const Surface& surface, const Area& area,
                                                     const CliffOptions& options = {});

/// Is given the cliffs of the next rows, and the y up to which all are given. It returns whether to go on.
using CliffSink = std::function<bool(std::span<const Cliff> cliffs, std::int32_t y_reached)>;

/// find_cliffs() in pieces, on the caller's thread, in memory that grows only with the area's width.
[[nodiscard]] Result<void> stream_cliffs(const Surface& surface, const Area& area,
                                         const CliffOptions& options, const CliffSink& sink);

/// A place where two lists of cliffs disagree. With both orientations the cliff is turned, with only the
/// first it is missing, and with only the second extra.
struct CliffDifference {
    double x = 0, y = 0;
    std::optional<Orientation> first, second;
};

struct CliffComparison {
    std::uint64_t same = 0, turned = 0, missing = 0, extra = 0;
    std::vector<CliffDifference> differences;  ///< By y and then x.
};

/// The order of the lists does not matter. Positions must be finite.
CliffComparison compare_cliffs(std::span<const Cliff> first, std::span<const Cliff> second);

/// One operand of the `min` that the cliffiness is made of.
struct CliffinessGate {
    std::string expression;
    std::uint64_t closed = 0;        ///< Edges that it would close with no other gate there.
    std::uint64_t closed_alone = 0;  ///< Those of them that every other gate leaves open.
};

/// What became of the lattice's edges, in all chunks that touch an area. Each chunk counts its own 144.
struct CliffExplanation {
    std::uint64_t chunks = 0, edges = 0;
    // Each edge is counted under the first of these that holds, or as crossed.
    std::uint64_t below_zero = 0;
    std::uint64_t below_first_level = 0;
    std::uint64_t between_levels = 0;
    std::uint64_t closed_by_cliffiness = 0;
    std::uint64_t cleared_by_repair = 0;
    std::uint64_t crossed = 0;
    std::vector<CliffinessGate> gates;  ///< Empty unless the cliffiness is a function of one `min`.
    std::uint64_t queued = 0, on_preview = 0, on_map = 0;  ///< Cliffs in the area itself, at each stage.
    /// The cliffiness compares with a constant that is NaN. No gate is then at fault, and none is listed.
    bool is_threshold_nan = false;
};

/// `options.stage` is ignored.
[[nodiscard]] Result<CliffExplanation> explain_cliffs(const Surface& surface, const Area& area,
                                                      const CliffOptions& options = {});

/// The resources in `area`, by y and then x. Those of the stock Nauvis are unsupported.
[[nodiscard]] Result<std::vector<Entity>> find_resources(const Surface& surface, const Area& area,
                                                         unsigned jobs = 0,
                                                         const ProgressSink& progress = {});

/// The centres in `area`, by y and then x, at which the game tries to put a crater. It drops pieces at random
/// and where they collide, and a crater with fewer than three: which pieces it keeps is not known.
[[nodiscard]] Result<std::vector<Entity>> find_crater_candidates(const Surface& surface, const Area& area,
                                                                 unsigned jobs = 0,
                                                                 const ProgressSink& progress = {});

/// All eight pieces around a crater's centre, clockwise from north.
std::array<Cliff, 8> crater_ring(double x, double y);

}  // namespace urtext::factorio
