// Collision queries as text: docs/collision.md. Lengths are in game units. A session keeps its map alive. A
// bad line is an error with its number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "urtext/core/error.hpp"
#include "urtext/quake3/area_portals.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3 {

struct QueryOptions {
    unsigned jobs = 0;  ///< Threads; 0 for all processors.
    bool json = false;  ///< One object for each answer.
};

/// Answers the text language of `urtext query`. It keeps the state of the area portals and the line count
/// from call to call, so it is for one thread at a time.
class QuerySession {
public:
    explicit QuerySession(CollisionMap map, const QueryOptions& options = {});

    /// Appends one line to `answers` for each query in `lines`, which must end at the end of a line.
    /// Stops at the first bad line, with the answers before it appended.
    [[nodiscard]] Result<void> answer(std::string_view lines, std::string& answers);

private:
    CollisionMap map_;
    QueryOptions options_;
    AreaPortals portals_;
    std::uint64_t next_line_ = 1;
};

}  // namespace urtext::quake3
