#pragma once

#include "urtext/idtech4/level.hpp"

namespace urtext::idtech4 {

/// The file of that name, or its compiled form.
std::optional<FoundFile> find_source(const SearchPath& files, std::string_view name,
                                     const DialectRules& rules);

}  // namespace urtext::idtech4
