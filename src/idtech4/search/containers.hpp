#pragma once

#include "urtext/files/source.hpp"

namespace urtext::idtech4 {

constexpr std::string_view resources_signature{"\xd0\0\0\x0d", 4};

/// The .resources of a game folder in the order of search: those of maps/ and then those at the top, each in
/// descending order of name. A broken one is skipped with a warning. Throws a Failure if the system refuses
/// one.
std::vector<SourcePtr> open_containers(const SourcePtr& folder, Warnings& warnings);

}  // namespace urtext::idtech4
