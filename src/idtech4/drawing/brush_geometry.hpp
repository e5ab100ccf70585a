#pragma once

#include "core/work_budget.hpp"
#include "urtext/idtech4/geometry.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4 {

/// An entity's brushes and patches as an editor shows them, with a surface for each material. Throws a
/// Failure.
Geometry geometry_of(const Map& map, const Entity& entity, WorkBudget& budget);

}  // namespace urtext::idtech4
