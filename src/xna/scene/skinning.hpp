// The skeleton and animations that Microsoft's sample, and Aether, keep in a model's tag.
#pragma once

#include "urtext/xna/model.hpp"

namespace urtext::xna {

struct Skinning {
    struct Key {
        float seconds = 0;
        Matrix transform{};
    };

    struct Clip {
        std::string name;
        double seconds = 0;
        std::vector<std::vector<Key>> keys;  ///< For each joint, at rising times.
    };

    std::vector<std::int32_t> parents;  ///< Each comes before its children.
    std::vector<Matrix> bind_pose, inverse_binds;
    std::vector<Clip> clips;
    std::vector<std::string> names = {};  ///< Only Aether has them.
};

/// Empty unless the model's tag is one of those. An inconsistent one is left out, with a warning.
std::optional<Skinning> skinning_of(const Model& model, Warnings& warnings);

/// What a SkinnedEffect takes as its bones. The clip repeats, and as in the sample does not blend its keys.
std::vector<Matrix> skin_transforms(const Skinning& skinning, const Skinning::Clip& clip, double seconds);

}  // namespace urtext::xna
