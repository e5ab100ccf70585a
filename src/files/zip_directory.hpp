#pragma once

#include <optional>

#include "urtext/files/archive.hpp"

namespace urtext {

/// The members that a zip's central directory lists.
Array<Archive::Member> read_zip_directory(const PartedFile& zip);

/// The member's bytes as they lie in `zip`.
Blob packed_bytes(const PartedFile& zip, const Archive::Member& member);

/// The count that its end record states, or 0 if it states two. Empty for a zip64 archive.
std::optional<std::uint64_t> members_without_zip64(const PartedFile& zip);
/// The first field in which the member's own header differs from the directory, or an empty text.
std::string_view field_unlike_directory(const PartedFile& zip, const Archive::Member& member);

}  // namespace urtext
