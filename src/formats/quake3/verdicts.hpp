// A Quake 3 game as its dialect judges it, and how the other programs disagree. All here throws a Failure.
#pragma once

#include "formats/engine.hpp"
#include "quake3/level/dependencies.hpp"

namespace urtext::formats {

const quake3::DialectRules& quake3_rules(const Game& game);
/// The other programs that its maps should work in. None if a dialect was asked for.
std::vector<const quake3::DialectRules*> peers_of(const Game& game);

const quake3::MaterialIndex& materials_of(const Game& game);
/// As a peer reads them.
const quake3::MaterialIndex& materials_of(const Game& game, const quake3::DialectRules& rules);

using FaultFinder = std::function<std::optional<Warning>(const quake3::DialectRules&)>;
/// The fault that the game's dialect finds, which names the programs that refuse it unless all do. If it
/// finds none, a peer's is a note.
std::optional<Warning> verdict(const Game& game, const FaultFinder& fault_for);

/// Whether the game may come to load the image or the material of this name. Only a map leads to those in the
/// folders for levels.
bool may_be_loaded(const Game& game, std::string_view name);
/// What stops the game is only a warning in something that it never loads.
Warning as_unused(Warning fault, Code code);

/// What is wrong with a material's text. One that has nothing to draw is at fault only if it `is_shown`.
Warnings material_verdict(const Game& game, const quake3::MaterialDefinition& definition,
                          const std::string& script, bool is_shown);
Warnings image_verdict(const Target& image);

}  // namespace urtext::formats
