// Collision queries as text: docs/idtech4-collision.md. Lengths are in game units. A session keeps its map
// alive. A bad line is an error with its number.
#pragma once

#include <map>

#include "urtext/idtech4/collision.hpp"

namespace urtext::idtech4 {

struct QueryOptions {
    unsigned jobs = 0;                ///< Threads; 0 for all processors.
    bool json = false;                ///< One object for each answer.
    CollisionOptions collision = {};  ///< For the shapes that serve as models.
};

/// What a `shape` line has defined.
struct NamedShape {
    TraceModel shape;
    CollisionModel as_model;
};

/// Answers the text language of `urtext query`. It keeps the shapes and the line count from call to call, so
/// it is for one thread at a time.
class QuerySession {
public:
    explicit QuerySession(CollisionMap map, const QueryOptions& options = {});

    /// Appends one line to `answers` for each query in `lines`, which must end at the end of a line.
    /// Stops at the first bad line, with the answers before it appended.
    [[nodiscard]] Result<void> answer(std::string_view lines, std::string& answers);

private:
    CollisionMap map_;
    QueryOptions options_;
    std::map<std::int32_t, NamedShape> shapes_;
    std::uint64_t next_line_ = 1;
};

}  // namespace urtext::idtech4
