#pragma once

#include <vector>

#include "urtext/files/archive.hpp"

namespace urtext {

/// The members that a zip's central directory lists. Their names point into `zip`.
std::vector<Archive::Member> read_zip_directory(Bytes zip);

/// The member's bytes as they lie in `zip`.
Bytes packed_bytes(Bytes zip, const Archive::Member& member);

/// The count that its end record states, or 0 if it states two. Empty for a zip64 archive.
std::optional<std::uint64_t> members_without_zip64(Bytes zip);
/// The first field in which the member's own header differs from the directory, or an empty text.
std::string_view field_unlike_directory(Bytes zip, const Archive::Member& member);

}  // namespace urtext
