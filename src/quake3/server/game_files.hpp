#pragma once

#include <filesystem>

#include "quake3/server/file_handles.hpp"
#include "urtext/quake3/pk3.hpp"
#include "urtext/quake3/server.hpp"

namespace urtext::quake3 {

/// A game module's files on a server. It reads from its home folder and then from the game, and writes only
/// under its home folder.
class GameFiles final : public FileHandles {
public:
    GameFiles(const SearchPath& game, const ServerOptions& options);

    const SearchPath& search_path() override { return search_path_; }
    void note_read(std::string_view path) override;

    PakReferences references;

private:
    std::optional<OpenFile> open_for_reading(std::string_view path) override;
    std::unique_ptr<FileSink> open_for_writing(std::string_view path, FileMode mode) override;
    void on_refusal(std::string_view path) override;

    decltype(ServerOptions::may_write) may_write_;
    ServerEvents events_;
    std::shared_ptr<const std::filesystem::path> home_;
    SearchPath search_path_;
};

}  // namespace urtext::quake3
