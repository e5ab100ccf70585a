#pragma once

#include "quake3/dialects.hpp"

namespace urtext::quake3 {

/// What the program's loader for the extension of `name` has against the file, as far as its layout shows.
/// The warning names no file.
std::optional<Warning> image_fault(std::string_view name, Bytes file, const DialectRules& rules);

}  // namespace urtext::quake3
