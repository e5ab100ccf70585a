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

}  // namespace urtext::bench
