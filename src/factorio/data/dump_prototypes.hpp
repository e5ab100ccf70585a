// Prototypes from the game's own description of them. A fault is a Failure that gives its path.
#pragma once

#include "factorio/data/dump_value.hpp"
#include "factorio/data/prototypes.hpp"

namespace urtext::factorio {

TilePrototype dumped_tile(const std::string& name, const DumpValue& entry);

/// `constants` is the default "utility-constants".
CliffPrototype dumped_cliff(const DumpValue& entry, const DumpValue& constants);
EntityPrototype dumped_entity(const std::string& type, const std::string& name, const DumpValue& entry,
                              const DumpValue& constants);

}  // namespace urtext::factorio
