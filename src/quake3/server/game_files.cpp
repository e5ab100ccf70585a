#include "quake3/server/game_files.hpp"

#include <algorithm>
#include <cstdio>

#include "core/typed_text.hpp"
#include "files/descriptor.hpp"
#include "files/names.hpp"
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

// Whether a later run might load the file as code.
bool is_protected(std::string_view path) {
    return has_extension_among(path, ".qvm .pk3 .so .dll .dylib");
}

// Whether `name` could name a file on any system. Any other failure to open it is an I/O error.
bool is_writable_name(std::string_view name) {
    constexpr std::size_t longest_name = 255;
    const std::string folded = fold_name(name);
    const std::string last = folded.substr(folded.rfind('/') + 1);
    return is_safe_name(name) && !last.empty() && last != "." && last.size() <= longest_name;
}

}  // namespace

GameFiles::GameFiles(const SearchPath& game, const ServerOptions& options)
    : may_write_(options.may_write),
      write_refused_(options.events.write_refused),
      home_(options.home.empty() ? make_temporary_home() : std::make_shared<const fs::path>(options.home)),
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
    std::error_code error;
    fs::create_directories(file->parent_path(), error);  // If this fails, so does opening.
    using Mode = platform::File::Mode;
    platform::File output(*file, mode == FileMode::write ? Mode::truncate : Mode::append, error);
    check_system(error, *file, "write");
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
    if (!file || !file->output.is_open()) return {};
    check_system(file->output.write(bytes), *home_ / platform::to_path(file->name), "write");
    return file->name;
}

std::int32_t GameFiles::seek(std::int32_t handle, std::int32_t offset, std::int32_t origin) {
    OpenFile* file = file_of(handle);
    if (origin < 0 || origin > 2) fail(ErrorCode::fault, {}, "Bad origin in FS_Seek: {}", origin);
    if (!file) return -1;
    if (file->output.is_open())
        return file->output.seek(offset, std::array{SEEK_CUR, SEEK_END, SEEK_SET}[origin]) < 0 ? -1 : 0;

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
