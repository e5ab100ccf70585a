// An XNA asset through the level cache. A Level shares its content with its copies, outlives its generation,
// and may be read on any thread. A broken asset is an error, and a broken reference a warning.
#pragma once

#include "urtext/level/generation.hpp"
#include "urtext/xna/asset.hpp"

namespace urtext::xna {

struct Level {
    std::shared_ptr<const Asset> asset;  ///< With its references' targets set.
    Warnings warnings;
};

/// Loads the generation's level, an asset such as "Models/Car", with all that it refers to, as a
/// ContentManager would. A dedicated server follows no reference from a material. The caller commits the load
/// with publish().
[[nodiscard]] Result<Level> load_level(level::Generation& generation, const GameTypes& types = {});

}  // namespace urtext::xna
