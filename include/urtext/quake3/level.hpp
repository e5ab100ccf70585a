// A Quake 3 map with all that it needs. Lengths are in game units, with z up. A Level shares its content with
// its copies, outlives its generation, and may be read on any thread.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "urtext/image/texture.hpp"
#include "urtext/level/generation.hpp"
#include "urtext/quake3/collision.hpp"
#include "urtext/quake3/entities.hpp"
#include "urtext/quake3/material_index.hpp"
#include "urtext/quake3/model.hpp"

namespace urtext::quake3 {

/// For a dedicated server the Bsp has no lightmaps or light grid, and there are no materials, images or
/// models.
struct Level {
    Bsp bsp;
    CollisionMap collision;
    std::vector<Entity> entities = {};
    /// One for each of bsp.shaders; a placeholder if no surface shows it. Their images are keys of `images`.
    std::vector<Material> materials = {};
    std::vector<Material> fog_materials = {};    ///< One for each of bsp.fogs.
    std::map<std::string, Texture> images = {};  ///< By their files' names.
    Warnings warnings = {};
    /// For each key of `images`, the file's name as the search path spells it: a loose file's case counts.
    std::map<std::string, std::string> image_files = {};
    std::vector<Model> models = {};  ///< Their materials' images are keys of `images` too.
    std::vector<Prop> props = {};
    bool knows_items = false;  ///< Without a list of items, `props` has none.
};

/// The generation's level must be a file such as "maps/oa_dm1.bsp". A bad map, cancellation and a failure of
/// the system are errors. The caller publishes the generation afterwards. With an `index`, the game's scripts
/// are not read again, and its dialect applies. By default the game's files and the map's version tell that.
/// `items` stands in for the list in the game's module.
[[nodiscard]] Result<Level> load_level(level::Generation& generation, const MaterialIndex* index = nullptr,
                                       std::optional<Dialect> dialect = {},
                                       const std::vector<Item>* items = nullptr);

}  // namespace urtext::quake3
