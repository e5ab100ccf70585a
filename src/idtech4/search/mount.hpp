#pragma once

#include "urtext/idtech4/pk4.hpp"

namespace urtext::idtech4 {

/// How mount()'s warning about one ends.
constexpr std::string_view unwanted_addon = "is searched only when it is asked for";

/// A warning if this is a loose file in a folder with a capital letter, which the engine cannot reach on
/// Linux.
std::optional<Warning> missed_on_linux(const FoundFile& file);

}  // namespace urtext::idtech4
