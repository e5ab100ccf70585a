#pragma once

#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// Throws a Failure for a scene that breaks a rule of scene.hpp.
void check_rules(const Scene& scene);

}  // namespace urtext::scene
