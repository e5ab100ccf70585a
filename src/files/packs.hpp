// What id's engines share in their treatment of archives.
#pragma once

#include <cstdint>
#include <vector>

#include "urtext/files/source.hpp"

namespace urtext {

/// The block checksum of `words`, followed by the CRC of each member that is not empty.
std::int32_t checksum_of_members(const Archive& archive, std::vector<std::uint32_t> words = {});

/// The archives and folders at the top of `folder` whose `key` is not empty, in descending order of it. One
/// that is broken is skipped with a warning, as in the engines. Throws a Failure if the system refuses one.
std::vector<SourcePtr> open_packs(const SourcePtr& folder,
                                  std::string (*key)(std::string_view name, bool is_folder),
                                  Warnings& warnings);

}  // namespace urtext
