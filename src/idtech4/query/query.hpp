// The language of `urtext query` for id Tech 4, as data.
#pragma once

#include <variant>

#include "core/typed_text.hpp"
#include "urtext/idtech4/query_text.hpp"

namespace urtext::idtech4::query {

using Shapes = std::map<std::int32_t, NamedShape>;

struct Definition {
    std::int32_t id = 0;
    TraceModel shape;
};

/// It points to one of the shapes.
struct Question {
    CollisionModel model;
    std::variant<TraceQuery, RotationQuery, ContentsQuery, ContactsQuery> query;
    std::int32_t model_number = 0;  ///< Negated for a shape.
    std::size_t room = 0;           ///< For contacts.
};

/// Whether it is a `shape` line, on which later ones depend.
bool defines_shape(const Line& line);

/// Nothing for a blank line or a comment. Throws a Failure.
std::variant<std::monostate, Definition, Question> parse(const Line& line, const CollisionMap& map,
                                                         const Shapes& shapes);

}  // namespace urtext::idtech4::query
