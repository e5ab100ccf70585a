#pragma once

#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {

/// write_file() in pieces: the bytes go to a temporary file beside the path, which commit() renames. Throws a
/// Failure. For one thread at a time.
class OutputFile {
public:
    /// A `disposable` file, such as a cache's, replaces whatever has its name, and is not synced.
    explicit OutputFile(const std::filesystem::path& path, bool disposable = false);
    /// Without a commit(), leaves whatever was at the path as it was.
    ~OutputFile();

    const std::filesystem::path& path() const { return path_; }
    void reserve(std::uint64_t size) const { file_.reserve(size); }
    void write(Bytes bytes) const;
    /// Joins small pieces, to save system calls. Do not mix it with write().
    void write_buffered(Bytes bytes);
    void commit();
    /// For work that was cut short, which must not replace an earlier result: if the name is taken, the file
    /// gets a free one that ends in ".partial". Gives the name.
    std::filesystem::path commit_unfinished();

private:
    OutputFile() = default;

    platform::File file_;
    std::filesystem::path path_;
    std::filesystem::path temporary_;  ///< Empty if the path is written directly.
    std::vector<std::uint8_t> buffer_;
    bool is_disposable_ = false;
    bool is_unnamed_ = false;
    bool must_sync_ = false;
};

/// A home for a game module. It is removed, with all that it holds, when the pointer goes. Throws a Failure.
std::shared_ptr<const std::filesystem::path> make_temporary_home();

}  // namespace urtext
