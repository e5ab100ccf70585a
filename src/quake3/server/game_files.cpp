#include "quake3/server/game_files.hpp"

#include <algorithm>
#include <cstdio>

#include "files/descriptor.hpp"
#include "files/engine_reading.hpp"
#include "files/output_file.hpp"

namespace urtext::quake3 {
namespace {

namespace fs = std::filesystem;

SearchPath with_home_first(const SearchPath& game, const fs::path& home) {
    std::error_code error;
    fs::create_directories(home, error);
    check_system(error, home, "make the folder");
    std::vector<Mount> mounts{{folder_source(home)}};
    std::ranges::copy(game.mounts(), std::back_inserter(mounts));
    return SearchPath(std::move(mounts));
}

class DiskSink final : public FileSink {
public:
    DiskSink(const fs::path& path, FileMode mode, std::function<void(Bytes)> on_written)
        : path_(path), on_written_(std::move(on_written)) {
        using Mode = platform::File::Mode;
        std::error_code error;
        fs::create_directories(path.parent_path(), error);  // If this fails, so does opening.
        file_ = platform::File(path, mode == FileMode::write ? Mode::truncate : Mode::append, error);
        check_system(error, path, "write");
    }

    void write(Bytes bytes) override {
        check_system(file_.write(bytes), path_, "write");
        on_written_(bytes);
    }

    bool seek(std::int32_t offset, std::int32_t origin) override {
        return file_.seek(offset, std::array{SEEK_CUR, SEEK_END, SEEK_SET}[origin]) >= 0;
    }

private:
    fs::path path_;
    platform::File file_;
    std::function<void(Bytes)> on_written_;
};

}  // namespace

GameFiles::GameFiles(const SearchPath& game, const ServerOptions& options)
    : references(game),
      may_write_(options.may_write),
      events_(options.events),
      home_(options.home.empty() ? make_temporary_home() : std::make_shared<const fs::path>(options.home)),
      search_path_(with_home_first(game, *home_)) {}

void GameFiles::note_read(std::string_view path) {
    if (const std::optional<FoundFile> file = search_path_.find_if_any(path)) references.note_opened(*file);
}

std::optional<GameFiles::OpenFile> GameFiles::open_for_reading(std::string_view path) {
    const Listing copies = search_path_.find_all(path);
    if (copies.empty()) require_readable(copies.warnings);
    if (copies.empty() || copies[0].size > INT32_MAX) return std::nullopt;
    Blob content = unwrap(read_as_engine(copies[0]));
    // The module may cut a file of its own short while this is open, which a mapping would not survive.
    if (copies[0].source == search_path_.mounts()[0].source)
        content = Blob({content.bytes().begin(), content.bytes().end()});
    return OpenFile{std::string(path), std::move(content), copies[0].member != nullptr};
}

std::unique_ptr<FileSink> GameFiles::open_for_writing(std::string_view path, FileMode mode) {
    const Result<fs::path> file = path_inside(*home_, path.substr(path.find_first_not_of("/\\")));
    if (!file) fail(ErrorCode::io, file.error().place, "{}", file.error().message);
    if (may_write_) unwrap(may_write_(*file, mode));
    return std::make_unique<DiskSink>(*file, mode, [this, name = std::string(path)](Bytes bytes) {
        if (events_.written) events_.written(name, bytes);
    });
}

void GameFiles::on_refusal(std::string_view path) {
    if (events_.write_refused) events_.write_refused(path);
}

}  // namespace urtext::quake3
