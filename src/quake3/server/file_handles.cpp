#include "quake3/server/file_handles.hpp"

#include <algorithm>

#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "quake3/search/folder_list.hpp"
#include "quake3/server/work.hpp"

namespace urtext::quake3 {
namespace {

// Whether a later run might load the file as code.
bool is_protected(std::string_view path) {
    return has_extension_among(path, ".qvm .pk3 .so .dll .dylib");
}

// Whether `name` could name a file on any system. Any other failure to open it is an I/O error.
bool is_writable_name(std::string_view name) {
    constexpr std::size_t longest_name = 255;
    const std::string folded = fold_name(name);
    const std::string last(last_part_of(folded));
    return is_safe_name(name) && !last.empty() && last != "." && last.size() <= longest_name;
}

Word list_files(const SearchPath& files, const Arguments& arguments) {
    const std::string_view folder = arguments.text(0);
    const bool of_mods = equal_without_case(folder, "$modlist");
    const std::vector<std::string> names =
        of_mods ? listed_mods(files) : listed_names(files, folder, arguments.text_or_empty(1));
    std::span<std::uint8_t> room = arguments.buffer(2, arguments.integer(3));
    if (!room.empty()) room[0] = 0;
    const std::size_t spare = of_mods ? 2 : 1;
    Word count = 0;
    for (const std::string& text : names) {
        const Bytes name = as_bytes({text.c_str(), text.size() + 1});
        if (name.size() + spare >= room.size()) break;
        std::ranges::copy(name, room.begin());
        room = room.subspan(name.size());
        ++count;
    }
    return count;
}

}  // namespace

std::optional<Word> FileHandles::system_call(Call call, const Arguments& arguments) {
    switch (call) {
        case Call::file_open: {
            arguments.memory.charge(cost::file);
            const std::string_view path = arguments.text(0);
            const auto mode = static_cast<FileMode>(arguments.integer(2));
            const OpenedFile opened = arguments.is_null(1) ? open_unnoted(path, mode) : open(path, mode);
            arguments.memory.charge(opened.result);
            if (!arguments.is_null(1)) {
                arguments.write(1, opened.handle);
                return opened.result;
            }
            close(opened.handle);  // It only asks whether the file is there.
            return opened.handle == 0 ? 0 : std::max(opened.result, 1);
        }
        case Call::file_read: read(arguments.integer(2), arguments.buffer(0, arguments.integer(1))); return 0;
        case Call::file_write: {
            const Bytes bytes = arguments.buffer(0, arguments.integer(1));
            arguments.memory.charge(cost::output * (std::ssize(bytes) + 100));
            write(arguments.integer(2), bytes);
            return 0;
        }
        case Call::file_seek: return seek(arguments.integer(0), arguments.integer(1), arguments.integer(2));
        case Call::file_close: close(arguments.integer(0)); return 0;
        case Call::file_list:
            arguments.memory.charge(cost::listing);
            return list_files(search_path(), arguments);
        default: return std::nullopt;
    }
}

OpenedFile FileHandles::open(std::string_view path, FileMode mode) {
    if (mode == FileMode::read) note_read(path);
    return open_unnoted(path, mode);
}

OpenedFile FileHandles::open_unnoted(std::string_view path, FileMode mode) {
    if (mode < FileMode::read || mode > FileMode::append_at_once)
        fail(ErrorCode::fault, {}, "FS_FOpenFileByMode: bad mode {}", static_cast<std::int32_t>(mode));
    const auto free =
        std::find_if(handles_.begin() + 1, handles_.end(), [](const auto& file) { return !file; });
    if (free == handles_.end()) fail(ErrorCode::fault, {}, "FS_HandleForFile: none free");
    if (mode == FileMode::read) {
        *free = open_for_reading(path);
    } else if (is_protected(path)) {
        fail(ErrorCode::fault, {}, "Not allowed to manipulate {} due to its extension", quote(path));
    } else if (is_writable_name(path)) {
        *free = OpenFile{.name = std::string(path), .output = open_for_writing(path, mode)};
    } else {
        on_refusal(path);
    }
    if (!*free) return {};
    return {static_cast<std::int32_t>((*free)->content.size()),
            static_cast<std::int32_t>(free - handles_.begin())};
}

const FileHandles::OpenFile* FileHandles::find(std::int32_t handle) const {
    return handle > 0 && handle < most && handles_[handle] ? &*handles_[handle] : nullptr;
}

FileHandles::OpenFile* FileHandles::file_of(std::int32_t handle) {
    if (handle == 0) return nullptr;
    if (!find(handle)) fail(ErrorCode::fault, {}, "FS_FileForHandle: {} is not open", handle);
    return &*handles_[handle];
}

void FileHandles::read(std::int32_t handle, std::span<std::uint8_t> buffer) {
    OpenFile* file = file_of(handle);
    if (!file) return;
    const Bytes taken = file->unread().first(std::min(file->unread().size(), buffer.size()));
    std::ranges::copy(taken, buffer.begin());
    file->position += std::ssize(taken);
}

void FileHandles::write(std::int32_t handle, Bytes bytes) {
    if (const OpenFile* file = file_of(handle); file != nullptr && file->output) file->output->write(bytes);
}

std::int32_t FileHandles::seek(std::int32_t handle, std::int32_t offset, std::int32_t origin) {
    OpenFile* file = file_of(handle);
    if (origin < 0 || origin > 2) fail(ErrorCode::fault, {}, "Bad origin in FS_Seek: {}", origin);
    if (!file) return -1;
    if (file->output) return file->output->seek(offset, origin) ? 0 : -1;

    const auto size = static_cast<std::int64_t>(file->content.size());
    const std::int64_t position = std::array{file->position, size, std::int64_t{0}}[origin] + offset;
    if (position < 0 && !file->archived) return -1;
    file->position = file->archived ? std::clamp<std::int64_t>(position, 0, size) : position;
    return file->archived ? offset : 0;
}

void FileHandles::close(std::int32_t handle) {
    if (find(handle)) handles_[handle].reset();
}

void FileHandles::close_leaked() {
    for (std::optional<OpenFile>& file : handles_) {
        if (file && file->content.size() > 0) file.reset();
    }
}

}  // namespace urtext::quake3
