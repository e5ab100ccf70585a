#pragma once

#include "idtech4/declarations/split.hpp"
#include "urtext/level/generation.hpp"

namespace urtext::idtech4 {

/// These throw a Failure only if the load cannot go on.
std::shared_ptr<const Guides> read_guides(level::Generation& generation, Warnings& warnings,
                                          std::string& signature);

/// Splits the files in parallel, each with the type of its folder. `guides` is null for Doom 3.
std::vector<DeclarationFile> read_declarations(level::Generation& generation,
                                               std::span<const std::pair<FoundFile, DeclarationType>> files,
                                               const std::shared_ptr<const Guides>& guides,
                                               const std::string& signature);

}  // namespace urtext::idtech4
