// The language's built-in functions, each written as nodes of the graph.
#pragma once

#include "factorio/noise/call.hpp"
#include "urtext/factorio/settings.hpp"

namespace urtext::factorio {

/// By the index that a node of Op::positions holds.
using PositionLists = std::array<std::vector<Point>, 2>;

/// Empty if there is no such function.
std::optional<NodeId> call_built_in(std::string_view name, Call& call, const PositionLists& lists);

}  // namespace urtext::factorio
