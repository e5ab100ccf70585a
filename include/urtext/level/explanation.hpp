// Why a load did not take its assets from the cache, as plain values.
#pragma once

#include <string>
#include <vector>

namespace urtext::level {

/// An asset that could have had a record, but was parsed.
struct Miss {
    std::string kind;
    std::string name;
    /// One word, of those that docs/levels.md lists: "new", "source", "settings", "corrupt" and so on.
    std::string reason;
    std::string detail;  ///< For people.
};

struct Explanation {
    std::vector<Miss> misses;        ///< In the order in which they were requested.
    std::vector<std::string> notes;  ///< For people: why the manifest was not used, and each damaged pack.
};

}  // namespace urtext::level
