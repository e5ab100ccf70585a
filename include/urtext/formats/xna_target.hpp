#pragma once

#include "urtext/formats/game.hpp"
#include "urtext/xna/content_manager.hpp"

namespace urtext {

struct XnaTarget {
    std::string asset_name;  ///< Such as "Models/Car".
    std::shared_ptr<const xna::Asset> asset;
    xna::ContentManager content;  ///< That loaded it, for its neighbours.
    Warnings warnings;
};

/// Loads an XNA file with all that it refers to. For a loose one, that is looked for in the folder which it
/// seems to belong to.
[[nodiscard]] Result<XnaTarget> load_xna(const Target& target);

}  // namespace urtext
