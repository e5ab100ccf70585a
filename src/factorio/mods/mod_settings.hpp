#pragma once

#include "factorio/mods/property.hpp"
#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::factorio {

/// The tree of a mod-settings.dat. Throws a Failure.
Property read_mod_settings(Bytes bytes);

/// What the data stage sees as `settings.startup`, by name. `prototypes` is data.raw of the settings stage. A
/// value of `saved` that its setting does not allow gives a warning, which names no file.
Property startup_settings(const Property& prototypes, const Property& saved, Warnings& warnings);

}  // namespace urtext::factorio
