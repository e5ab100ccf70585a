// Scenes of single files. Each throws a Failure.
#pragma once

#include "idtech4/drawing/standalone_model.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::idtech4 {

/// The instance's node, without a mesh.
scene::Node node_of(const Instance& instance);

scene::Scene model_scene(const StandaloneModel& model);

/// Each model of the file, where it lies. The declarations tell the contents of its materials.
scene::Scene collision_scene(const Cm& cm, const Declarations& declarations);

}  // namespace urtext::idtech4
