#include "quake3/server/game_files.hpp"

#include <algorithm>
#include <climits>

#include <fcntl.h>

#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::quake3 {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const fs::path> make_home(const fs::path& home) {
    std::error_code error;
    if (!home.empty()) {
        fs::create_directories(home, error);
        if (error) fail_system(home, "make the folder", error.value());
        return std::make_shared<const fs::path>(home);
    }
    std::string pattern = fs::temp_directory_path(error) / "urtext-home-XXXXXX";
    if (!mkdtemp(pattern.data())) fail_system(pattern, "make the folder");
    return {new fs::path(pattern), [](const fs::path* folder) {
                std::error_code ignored;
                fs::remove_all(*folder, ignored);
                delete folder;
            }};
}

SearchPath with_home_first(const SearchPath& game, const fs::path& home) {
    std::vector<Mount> mounts{{folder_source(home)}};
    std::ranges::copy(game.mounts(), std::back_inserter(mounts));
    return SearchPath(std::move(mounts));
}

// What a later run might load as code.
bool is_protected(std::string_view path) {
    return has_extension_among(path, ".qvm .pk3 .so .dll .dylib");
}

// Whether it could name a file on any system. Other failures to open one are the system's.
bool is_writable_name(std::string_view name) {
    const std::string folded = fold_name(name);
    const std::string last = folded.substr(folded.rfind('/') + 1);
    return is_safe_name(name) && !last.empty() && last != "." && last.size() <= NAME_MAX;
}

}  // namespace

GameFiles::GameFiles(const SearchPath& game, const ServerOptions& options)
    : may_write_(options.may_write),
      write_refused_(options.events.write_refused),
      home_(make_home(options.home)),
      search_path_(with_home_first(game, *home_)) {}

std::optional<GameFiles::OpenFile> GameFiles::open_for_reading(std::string_view path) const {
    const Listing copies = search_path_.find_all(path);
    if (copies.empty()) require_readable(copies.warnings);
    if (copies.empty() || copies[0].size > INT32_MAX) return std::nullopt;
    Blob content = unwrap(read_file(copies[0]));
    // The module may cut a file of its own short while this is open, which a mapping would not survive.
    if (copies[0].source == search_path_.mounts()[0].source)
        content = Blob({content.bytes().begin(), content.bytes().end()});
    return OpenFile{std::string(path), std::move(content), copies[0].member != nullptr};
}

std::optional<GameFiles::OpenFile> GameFiles::open_for_writing(std::string_view path, FileMode mode) const {
    if (is_protected(path))
        fail(ErrorCode::fault, {}, "Not allowed to manipulate {} due to its extension", quote(path));
    if (!is_writable_name(path)) {
        if (write_refused_) write_refused_(path);
        return std::nullopt;
    }
    const Result<fs::path> file = path_inside(*home_, path.substr(path.find_first_not_of("/\\")));
    if (!file) fail(ErrorCode::io, file.error().place, "{}", file.error().message);
    if (may_write_) unwrap(may_write_(*file, mode));
    std::error_code shown_by_open;
    fs::create_directories(file->parent_path(), shown_by_open);
    const int start = mode == FileMode::write ? O_TRUNC : O_APPEND;
    Descriptor output(
        ::open(file->c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | start, 0666));
    if (output.number() < 0) fail_system(*file, "write");
    return OpenFile{.name = std::string(path), .output = std::move(output)};
}

OpenedFile GameFiles::open(std::string_view path, FileMode mode) {
    if (mode < FileMode::read || mode > FileMode::append_at_once)
        fail(ErrorCode::fault, {}, "FS_FOpenFileByMode: bad mode {}", static_cast<std::int32_t>(mode));
    auto* const free =
        std::find_if(handles_.begin() + 1, handles_.end(), [](const auto& file) { return !file; });
    if (free == handles_.end()) fail(ErrorCode::fault, {}, "FS_HandleForFile: none free");
    *free = mode == FileMode::read ? open_for_reading(path) : open_for_writing(path, mode);
    if (!*free) return {};
    return {static_cast<std::int32_t>((*free)->content.size()),
            static_cast<std::int32_t>(free - handles_.begin())};
}

GameFiles::OpenFile* GameFiles::file_of(std::int32_t handle) {
    if (handle == 0) return nullptr;
    if (handle < 0 || handle >= std::ssize(handles_) || !handles_[handle])
        fail(ErrorCode::fault, {}, "FS_FileForHandle: {} is not open", handle);
    return &*handles_[handle];
}

void GameFiles::read(std::int32_t handle, std::span<std::uint8_t> buffer) {
    OpenFile* file = file_of(handle);
    if (!file) return;
    const Bytes rest =
        file->content.bytes().subspan(std::min<std::size_t>(file->position, file->content.size()));
    const Bytes taken = rest.first(std::min(rest.size(), buffer.size()));
    std::ranges::copy(taken, buffer.begin());
    file->position += std::ssize(taken);
}

std::string_view GameFiles::write(std::int32_t handle, Bytes bytes) {
    const OpenFile* file = file_of(handle);
    if (!file || file->output.number() < 0) return {};
    write_all(file->output.number(), bytes, *home_ / file->name);
    return file->name;
}

std::int32_t GameFiles::seek(std::int32_t handle, std::int32_t offset, std::int32_t origin) {
    OpenFile* file = file_of(handle);
    if (origin < 0 || origin > 2) fail(ErrorCode::fault, {}, "Bad origin in FS_Seek: {}", origin);
    if (!file) return -1;
    if (file->output.number() >= 0)
        return lseek(file->output.number(), offset, std::array{SEEK_CUR, SEEK_END, SEEK_SET}[origin]) < 0 ? -1
                                                                                                          : 0;

    const auto size = static_cast<std::int64_t>(file->content.size());
    const std::int64_t position = std::array{file->position, size, std::int64_t{0}}[origin] + offset;
    if (position < 0 && !file->archived) return -1;
    file->position = file->archived ? std::clamp<std::int64_t>(position, 0, size) : position;
    return file->archived ? offset : 0;
}

void GameFiles::close(std::int32_t handle) {
    if (handle > 0 && handle < std::ssize(handles_)) handles_[handle].reset();
}

void GameFiles::close_leaked() {
    for (std::optional<OpenFile>& file : handles_) {
        if (file && file->content.size() > 0) file.reset();
    }
}

}  // namespace urtext::quake3
