// Loading a level's files from the page cache until they are ready for use, with their materials already
// parsed.
#pragma once

#include "clip/dhewm3.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::bench {

/// Each side's best, in seconds.
struct Times {
    double peer = HUGE_VAL, ours = HUGE_VAL;
};

/// Until traces can run. The recorded queries show that the two agree.
Times time_cm_load(const std::string& text, const idtech4::Declarations& declarations, Dhewm3& peer);
/// With tangents, planes and silhouette edges. Throws unless both then have as many vertices and indices.
Times time_proc_load(const std::string& text, const idtech4::Declarations& declarations, Dhewm3& peer);

}  // namespace urtext::bench
