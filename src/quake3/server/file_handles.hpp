#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/sizes.hpp"
#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/quake3/engine_services.hpp"

namespace urtext::quake3 {

/// Where the bytes go that a module writes to one file.
class FileSink {
public:
    virtual ~FileSink() = default;
    virtual void write(Bytes bytes) = 0;
    /// `origin` is as for FileHandles::seek().
    virtual bool seek(std::int32_t offset, std::int32_t origin) = 0;
};

/// The engine's rules for a game module's open files, wherever those lie. Functions throw a Failure where the
/// engine ends the game or would crash, and where the system fails.
class FileHandles {
public:
    static constexpr std::int32_t most = 64;

    virtual ~FileHandles() = default;

    virtual const SearchPath& search_path() = 0;
    /// The file has been opened for reading, and not only asked for.
    virtual void note_read(std::string_view /*path*/) {}

    /// Empty unless it is one of the file calls.
    std::optional<Word> system_call(Call call, const Arguments& arguments);

    OpenedFile open(std::string_view path, FileMode mode);
    /// At the file's end, the rest of `buffer` stays as it is.
    void read(std::int32_t handle, std::span<std::uint8_t> buffer);
    void write(std::int32_t handle, Bytes bytes);
    /// Origins: 0 the current position, 1 the end, 2 the start.
    std::int32_t seek(std::int32_t handle, std::int32_t offset, std::int32_t origin);
    void close(std::int32_t handle);
    /// Closes the files that have a length, as the engine does at a map load. Empty files and those being
    /// written stay open.
    void close_leaked();

    struct OpenFile {
        Bytes unread() const {
            return content.bytes().subspan(to_size(std::min<std::uint64_t>(position, content.size())));
        }

        std::string name;
        Blob content;
        bool archived = false;
        std::int64_t position = 0;
        std::unique_ptr<FileSink> output = {};
    };

    /// Null unless it is open.
    const OpenFile* find(std::int32_t handle) const;

protected:
    virtual std::optional<OpenFile> open_for_reading(std::string_view path) = 0;
    virtual std::unique_ptr<FileSink> open_for_writing(std::string_view path, FileMode mode) = 0;
    /// The module asked to write under a name that the engine refuses.
    virtual void on_refusal(std::string_view /*path*/) {}

private:
    OpenedFile open_unnoted(std::string_view path, FileMode mode);
    /// Null for handle 0, which the engine ignores.
    OpenFile* file_of(std::int32_t handle);

    std::array<std::optional<OpenFile>, most> handles_;
};

}  // namespace urtext::quake3
