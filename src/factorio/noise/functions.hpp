// The language's built-in functions, each written as nodes of the graph.
#pragma once

#include "factorio/noise/call.hpp"
#include "urtext/factorio/settings.hpp"

namespace urtext::factorio {

/// By the index that a node of Op::positions holds.
using PositionLists = std::array<std::vector<Point>, 2>;

/// Empty if there is no such function.
std::optional<NodeId> call_built_in(std::string_view name, Call& call, const PositionLists& lists);

NodeId basis_noise(Call& call);
NodeId quick_multioctave_noise(Call& call);
NodeId variable_persistence_multioctave_noise(Call& call);
NodeId multioctave_noise(Call& call);
NodeId spot_noise(Call& call);

}  // namespace urtext::factorio
