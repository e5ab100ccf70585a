// Files on disk. What the system refuses is an error with its reason and the code `not_found` or `io`. Any
// thread may call these.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext {

/// The whole file. A large one is mapped, and must not be cut short while the Blob lives. Pipes work too.
[[nodiscard]] Result<Blob> read_file(const std::filesystem::path& path);

/// The file that writing to `path` would make or replace, at the end of any symbolic links. Empty for a
/// device, a pipe, or an open descriptor such as /dev/stdout.
std::optional<std::filesystem::path> file_written_by(const std::filesystem::path& path);

/// The file appears whole or not at all, and missing folders are made. A file that is replaced keeps its
/// owner and its permissions; if it is read-only, or its owner cannot be kept, that is an error. What is no
/// file, such as /dev/stdout, is written directly.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

/// Where a name from a game's file belongs under `folder`. Both slashes separate. Fails if the name is empty
/// or absolute, or would lead outside the folder by ".." or through a symbolic link. On Windows it also fails
/// for a device, such as nul.tga, and for all else that is no plain file's name there.
[[nodiscard]] Result<std::filesystem::path> path_inside(const std::filesystem::path& folder,
                                                        std::string_view name);

}  // namespace urtext
