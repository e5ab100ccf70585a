// Seeds that meet conditions. Positions and radii are in tiles. Any number of searches
// may run at once. A field out of its range, a faulty expression, or a measure of NaN, is an error.
#pragma once

#include <filesystem>

#include "urtext/factorio/cliffs.hpp"

namespace urtext::factorio {

/// Something measured in the part of a circle that lies on the map, and a bound on it.
struct Condition {
    enum class Measure {
        cliffs,  ///< How many.
        water,   ///< The share of tiles, from 0 to 1, that block cliffs: water or lava.
        least,   ///< This and the next three are of `expression`, at the tiles.
        greatest,
        mean,
        share,  ///< Of tiles where it is above 0.
        /// These three are of what find_entities() lists. `expression` is an entity's name, or one of
        /// "resources", "trees", "nests" and "worms".
        count,
        amount,
        distance,  ///< From the centre to the nearest. Infinite if there is none.
        /// These are of the cones that spot_noise makes for the entity named by `expression`, which are much
        /// faster to find. The first three add up the quantities of those that are centred in the circle.
        spots,
        far_spots,
        start_spots,  ///< Of a spot_noise that has spots only around the start.
        first_spot,   ///< The distance to the one of those that the game chooses first.
    };
    enum class Comparison { less, less_or_equal, equal, unequal, greater_or_equal, greater };

    Measure measure = Measure::cliffs;
    std::string expression;
    Comparison comparison = Comparison::less_or_equal;
    double bound = 0;
    std::int32_t radius = 256;  ///< In tiles, from 1 to 65,536, or for entities to 4,096.
};

/// Reads such as "cliffs <= 10", "water < 5% within 300" or "amount(coal) > 2M". `radius` is for one that
/// names none, unless that bounds a greater distance. A fault is an invalid_argument.
[[nodiscard]] Result<Condition> parse_condition(std::string_view text, std::int32_t radius = 256);

struct Search {
    /// The seeds first, first + stride, ... up to last. Each is added to the settings' surface seed: to
    /// search map seeds, give the planet's settings for map seed 0.
    std::uint32_t first_seed = 0, last_seed = 0, stride = 1;
    std::vector<Condition> conditions;  ///< Their order is only that of the measured values.
    std::int32_t center_x = 0, center_y = 0;
    std::int32_t step = 1;  ///< Only tiles at multiples of this are measured: 1, 2, 4, 8, 16 or 32.
    Stage stage = Stage::map;
    unsigned jobs = 0;  ///< Threads; 0 for one for each processor.
    /// Counts seeds. It is also called while one takes long.
    ProgressSink progress = {};
    /// Without them, each seed is compiled by itself and each chunk is generated. The hits are the same.
    bool fast_stages = true;
    /// If not empty, the file of a SearchState, which is kept up to date. A search that finds it there tells
    /// its sink of the hits in it, and of no other earlier seed, and goes on from where that search stopped.
    std::filesystem::path state = {};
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

/// 32 hex digits, which differ if anything does that could change a hit: the seeds, the conditions, the
/// settings, the definitions or the library's own sources.
std::string search_identity(const Definitions& definitions, const Settings& settings, const Search& search);

/// A file that says how far a search has come and what it has found. It stays valid whenever its writer is
/// killed. Use it directly to keep track of a search whose parts run elsewhere. For one thread at a time.
class SearchState {
public:
    /// Makes the file `search.state` if it is absent. One of another search is an invalid_argument, and is
    /// left as it is.
    [[nodiscard]] static Result<SearchState> open(const Definitions& definitions, const Settings& settings,
                                                  const Search& search);

    /// How many of the search's seeds are done.
    std::uint64_t tried() const;
    /// Tells `sink` of their hits, in order, until it returns false.
    [[nodiscard]] Result<void> replay(const std::function<bool(const SeedResult&)>& sink) const;
    /// Notes that the search has come as far as the last of these seeds, which must rise and must include all
    /// hits on the way.
    [[nodiscard]] Result<void> add(std::span<const SeedResult> results);

private:
    class File;
    explicit SearchState(std::shared_ptr<File> file) : file_(std::move(file)) {}

    std::shared_ptr<File> file_;
};

}  // namespace urtext::factorio
