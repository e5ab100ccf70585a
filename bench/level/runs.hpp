#pragma once

#include <string>
#include <vector>

namespace urtext::bench {

/// The medians of one way of loading.
struct Figures {
    double ready_ms = 0;
    double process_ms = 0;
    double peak_mebibytes = 0;
};

struct Comparison {
    Figures off;
    Figures cold;
    Figures warm;
    double cache_mebibytes = 0;
};

/// Runs `urtext load` in turns without a cache, with an empty one and with a full one. Throws if the digests
/// differ, or the cache does not do what it should.
Comparison compare_loads(const std::string& game, const std::string& level, int rounds);

struct SharedCache {
    std::size_t levels = 0, parsed = 0, distinct = 0;
    double folder_mebibytes = 0, distinct_mebibytes = 0;
    double first_ms = 0, again_ms = 0, off_ms = 0;  ///< Until ready, summed over the levels.
};

/// Loads all of a Quake 3 game's maps through one cache, then again, then without it.
SharedCache load_all_maps(const std::string& game);

}  // namespace urtext::bench
