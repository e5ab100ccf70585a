#pragma once

#include "core/work_budget.hpp"
#include "idtech4/drawing/layout.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::idtech4 {

/// Adds the joints of characters to a scene, and at last their animations. Its functions throw a Failure.
class Skeletons {
public:
    explicit Skeletons(scene::Scene& scene) : scene_(scene) {}

    /// In the shape's pose, under `node`. Gives the index of the skin. The shape's rig must outlive this.
    std::int32_t add(const Shape& shape, std::int32_t node);
    /// Each moves all the characters that have its rig.
    void add_animations();

private:
    struct Users {
        const Rig* rig;
        std::vector<std::int32_t> first_joints;
    };

    scene::Animation converted(const Rig::Animation& animation, const Users& users);

    scene::Scene& scene_;
    std::vector<Users> users_;
    WorkBudget budget_ = WorkBudget::for_vertices();
};

}  // namespace urtext::idtech4
