#pragma once

#include "factorio/data/prototypes.hpp"

namespace urtext::factorio {

/// `planet` is "nauvis" or "vulcanus".
std::vector<TilePrototype> stock_tiles(std::string_view planet);
std::vector<EntityPrototype> stock_entities(std::string_view planet);

}  // namespace urtext::factorio
