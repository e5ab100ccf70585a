// Seeds that meet conditions. Positions and radii are in tiles. Nothing is kept after a call, and any number
// may run at once. A field out of its range, a faulty expression, or a measure of NaN, is an error.
#pragma once

#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {

/// Something measured in the part of a circle that lies on the map, and a bound on it.
struct Condition {
    enum class Measure {
        cliffs,  ///< How many.
        water,   ///< The share of tiles, from 0 to 1, that block cliffs: water or lava.
        least,   ///< This and those below are of `expression`, at the tiles.
        greatest,
        mean,
        share,  ///< Of tiles where it is above 0.
    };
    enum class Comparison { less, less_or_equal, equal, unequal, greater_or_equal, greater };

    Measure measure = Measure::cliffs;
    std::string expression;
    Comparison comparison = Comparison::less_or_equal;
    double bound = 0;
    std::int32_t radius = 256;  ///< In tiles, from 1 to 65,536.
};

/// Reads such as "cliffs <= 10", "water < 5% within 300" or "min(elevation) > 0". `radius` is for one that
/// names none. A fault is an invalid_argument.
[[nodiscard]] Result<Condition> parse_condition(std::string_view text, std::int32_t radius = 256);

struct Search {
    /// The seeds first, first + stride, ... up to last. Each is added to the settings' surface seed: to
    /// search map seeds, give the planet's settings for map seed 0.
    std::uint32_t first_seed = 0, last_seed = 0, stride = 1;
    std::vector<Condition> conditions;  ///< Tried in order, until one fails.
    std::int32_t center_x = 0, center_y = 0;
    std::int32_t step = 1;  ///< Only tiles at multiples of this are measured: 1, 2, 4, 8, 16 or 32.
    Stage stage = Stage::map;
    unsigned jobs = 0;  ///< Threads; 0 for one for each processor.
    /// Counts seeds. It is also called while one takes long.
    ProgressSink progress = {};
};

struct SeedResult {
    std::uint32_t seed = 0;
    bool is_hit = false;
    std::vector<double> measured;  ///< Of a hit: a value for each condition.
};

/// "seed" and "measured".
Record to_record(const SeedResult& hit);

/// Tells `sink` of every seed, in order and one at a time, on any of the threads, until it returns false.
[[nodiscard]] Result<void> search_seeds(const Definitions& definitions, const Settings& settings,
                                        const Search& search,
                                        const std::function<bool(const SeedResult&)>& sink);

}  // namespace urtext::factorio
