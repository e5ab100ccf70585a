// One line of the query language, which docs/collision.md describes.
#pragma once

#include <optional>
#include <variant>

#include "core/typed_text.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::quake3::query {

struct Move {
    TraceQuery move;
    std::int32_t model = 0;
    std::optional<Placement> placement;
};

struct BoxMove {
    TraceQuery move;
    EntityBox target;
};

struct Contents {
    Vec3 point{};
    std::int32_t model = 0;
    std::optional<Placement> placement;
};

struct LeafAt {
    Vec3 point{};
};

struct BoxLeafs {
    Bounds box;
    std::size_t capacity = 0;
};

struct Visible {
    Vec3 from{};
    Vec3 to{};
};

struct Portal {
    std::int32_t a = 0;
    std::int32_t b = 0;
    bool open = false;
};

struct Connected {
    std::int32_t a = 0;
    std::int32_t b = 0;
};

using Query = std::variant<Move, BoxMove, Contents, LeafAt, BoxLeafs, Visible, Portal, Connected>;

/// Empty for a blank line or a comment.
std::optional<Query> parse(const Line& line);

}  // namespace urtext::quake3::query
