// What id's engines share in their treatment of archives.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "urtext/files/archive.hpp"

namespace urtext {

/// The block checksum of `words`, followed by the CRC of each member that is not empty.
std::int32_t checksum_of_members(const Archive& archive, std::vector<std::uint32_t> words = {});

/// The entries of `folder` whose `key` is not empty, in descending order of it. Throws a Failure.
std::vector<std::filesystem::path> packs_in_search_order(
    const std::filesystem::path& folder,
    const std::function<std::string(const std::filesystem::directory_entry&)>& key);

}  // namespace urtext
