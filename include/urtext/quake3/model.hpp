// Models as a level has them. They are plain data, which any thread may read.
#pragma once

#include "urtext/quake3/items.hpp"
#include "urtext/quake3/material.hpp"
#include "urtext/quake3/md3.hpp"

namespace urtext::quake3 {

/// An MD3 in one skin.
struct Model {
    struct Detail {
        Md3 mesh;
        std::vector<Material> materials = {};  ///< One for each surface.
    };

    std::string name;
    std::vector<Detail> details = {};  ///< The finest first. Empty if its file is missing or broken.
};

/// The models of an item, or an entity's one. Each is an index, or -1.
struct Look {
    std::int32_t model = -1, second_model = -1, barrel = -1;
    Item::Type type = Item::Type::none;  ///< An item bobs and turns.
};

/// An item, or the "model2" of an entity, where the game puts it.
struct Prop {
    std::int32_t entity = 0;
    Vec3 origin{};
    Look look = {};
};

}  // namespace urtext::quake3
