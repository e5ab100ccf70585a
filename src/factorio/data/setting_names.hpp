// Which names of controls and properties mean something to a game's definitions.
#pragma once

#include "factorio/data/catalog.hpp"

namespace urtext::factorio {

/// Adds the controls whose sliders the scope reads. Published mods read some that no prototype declares.
void declare_read_controls(const Scope& scope, std::set<std::string>& controls);

/// Whether the variable is read by the generator, by a definition or by a planet's route.
bool is_read(const Catalog& catalog, std::string_view variable);

/// Fails at the first of the changed keys that names nothing, as a mistyped one does.
void check_changed_keys(const Catalog& catalog, const Settings& settings);

}  // namespace urtext::factorio
