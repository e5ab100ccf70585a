#pragma once

#include <string>
#include <vector>

#include "support/folders.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::bench {

/// The work that a binding does beside C++: a map's recorded world traces, over and over.
class MillionTraces {
public:
    /// Its traces are among the quickest, so whatever a binding adds shows most.
    static constexpr std::string_view map_name = "oa_dm1";

    /// Writes "map.bsp", and "queries" with each part of all queries and then the next.
    explicit MillionTraces(const testing::ScratchFolder& folder);

    void run(unsigned jobs) { world_.trace(queries_, results_, jobs); }
    /// Those of the last run, likewise in columns.
    std::string answers() const;

private:
    quake3::CollisionModel world_;
    std::vector<quake3::TraceQuery> queries_;
    std::vector<quake3::Trace> results_;
};

}  // namespace urtext::bench
