#pragma once

#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {

/// A warning if this is a loose file in a folder with a capital letter, which the engine cannot reach on
/// Linux.
std::optional<Warning> missed_on_linux(const FoundFile& file);

}  // namespace urtext::idtech4
