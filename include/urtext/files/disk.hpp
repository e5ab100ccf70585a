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

/// Writes a file that appears whole or not at all: the bytes go to a temporary file beside it, which commit()
/// renames. A file that is replaced keeps its owner and its permissions; if it is read-only, or its owner
/// cannot be kept, that is an error. What is no file, such as /dev/stdout, is written directly. For one
/// thread at a time.
class OutputFile {
public:
    /// Makes the folders that are missing. A `disposable` file, such as a cache's, replaces whatever has its
    /// name, and is not synced.
    [[nodiscard]] static Result<OutputFile> create(const std::filesystem::path& path,
                                                   bool disposable = false);

    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&&) = delete;
    /// Without a commit(), leaves whatever was at the path as it was.
    ~OutputFile();

    /// A hint of the size to come, which makes writing a large file faster.
    void reserve(std::uint64_t size) const;
    [[nodiscard]] Result<void> write(Bytes bytes);
    [[nodiscard]] Result<void> commit();
    /// For work that was cut short, which must not replace an earlier result: if the name is taken, the file
    /// gets a free one that ends in ".partial". Gives the name.
    [[nodiscard]] Result<std::filesystem::path> commit_unfinished();

private:
    OutputFile(int descriptor, std::filesystem::path path, std::filesystem::path temporary);

    int descriptor_;
    std::filesystem::path path_;
    std::filesystem::path temporary_;
    bool must_sync_ = false;
};

/// An OutputFile in one step.
[[nodiscard]] Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

/// Where a name from a game's file belongs under `folder`. Both slashes separate. Fails if the name is empty
/// or absolute, or would lead outside the folder by ".." or through a symbolic link.
[[nodiscard]] Result<std::filesystem::path> path_inside(const std::filesystem::path& folder,
                                                        std::string_view name);

}  // namespace urtext
