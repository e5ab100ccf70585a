#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "platform/platform.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::quake3 {

/// A game module's files. It reads from its home folder and then from the game, and writes only under its
/// home folder. Functions throw a Failure where the engine ends the game or would crash, and where the system
/// fails.
class GameFiles {
public:
    GameFiles(const SearchPath& game, const ServerOptions& options);

    const SearchPath& search_path() const { return search_path_; }

    OpenedFile open(std::string_view path, FileMode mode);
    /// At the file's end, the rest of `buffer` stays as it is.
    void read(std::int32_t handle, std::span<std::uint8_t> buffer);
    /// Gives the file's name, or nothing if it is not open for writing.
    std::string_view write(std::int32_t handle, Bytes bytes);
    /// Origins: 0 the current position, 1 the end, 2 the start.
    std::int32_t seek(std::int32_t handle, std::int32_t offset, std::int32_t origin);
    void close(std::int32_t handle);
    /// Closes the files that have a length, as the engine does at a map load. Empty files and those being
    /// written stay open.
    void close_leaked();

private:
    struct OpenFile {
        std::string name;
        Blob content;
        bool archived = false;
        std::int64_t position = 0;
        platform::File output;
    };

    std::optional<OpenFile> open_for_reading(std::string_view path) const;
    std::optional<OpenFile> open_for_writing(std::string_view path, FileMode mode) const;
    /// Null for handle 0, which the engine ignores.
    OpenFile* file_of(std::int32_t handle);

    decltype(ServerOptions::may_write) may_write_;
    decltype(ServerEvents::write_refused) write_refused_;
    std::shared_ptr<const std::filesystem::path> home_;
    SearchPath search_path_;
    std::array<std::optional<OpenFile>, 64> handles_;
};

}  // namespace urtext::quake3
