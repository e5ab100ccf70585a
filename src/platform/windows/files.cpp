#include <algorithm>
#include <array>
#include <cerrno>

#include "platform/platform.hpp"
#include "platform/windows/system.hpp"
// It needs windows.h first.
#include <aclapi.h>

namespace urtext::platform {

namespace fs = std::filesystem;

namespace {

constexpr DWORD error_is_a_folder = 336;  // ERROR_DIRECTORY_NOT_SUPPORTED, which older headers lack.
constexpr DWORD largest_transfer = 1U << 26;

// A handle has only 32 bits that count.
HANDLE handle_of(int descriptor) {
    return LongToHandle(descriptor);
}

/// As on other systems, a file that is open may be read, written, renamed and removed by others.
int open_shared(const fs::path& path, DWORD access, DWORD disposition, DWORD flags) {
    return HandleToLong(CreateFileW(path.c_str(), access,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    disposition, flags, nullptr));
}

/// Neither reads nor writes, and so opens a folder too.
File open_to_ask(const fs::path& path) {
    return File(open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
}

int refuse_opening(DWORD why) {
    SetLastError(why);
    return -1;
}

int open_descriptor(const fs::path& path, File::Mode mode) {
    if (mode >= File::Mode::unnamed) return refuse_opening(ERROR_NOT_SUPPORTED);
    if (mode >= File::Mode::truncate && link_target(path)) return refuse_opening(ERROR_CANT_RESOLVE_FILENAME);
    if (const std::optional<int> inherited = descriptor_named(path);
        inherited && mode <= File::Mode::stream) {
        HANDLE copy = INVALID_HANDLE_VALUE;
        const bool is_copied =
            DuplicateHandle(GetCurrentProcess(), handle_of(*inherited), GetCurrentProcess(), &copy, 0, FALSE,
                            DUPLICATE_SAME_ACCESS) != 0;
        return is_copied ? HandleToLong(copy) : -1;
    }
    constexpr DWORD append = FILE_GENERIC_WRITE & ~FILE_WRITE_DATA;
    constexpr std::array<std::pair<DWORD, DWORD>, 5> ways{{{GENERIC_READ, OPEN_EXISTING},
                                                           {GENERIC_WRITE, OPEN_EXISTING},
                                                           {GENERIC_WRITE, CREATE_NEW},
                                                           {GENERIC_WRITE, CREATE_ALWAYS},
                                                           {append, OPEN_ALWAYS}}};
    const auto [access, disposition] = ways[static_cast<std::size_t>(mode)];
    const int opened = open_shared(path, access, disposition, FILE_ATTRIBUTE_NORMAL);
    if (opened != -1 || GetLastError() != ERROR_ACCESS_DENIED) return opened;
    std::error_code unknown;
    return refuse_opening(status_of(path, unknown).is_folder ? error_is_a_folder : ERROR_ACCESS_DENIED);
}

/// From tenths of a microsecond since 1601.
std::int64_t nanoseconds(LARGE_INTEGER time) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(time.QuadPart) - 116'444'736'000'000'000) *
                                     100);
}

bool is_console(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0;
}

// Whatever its code page, a console takes UTF-16.
std::error_code write_console(HANDLE console, std::string_view text) {
    const std::wstring wide = to_wide(text);
    for (std::wstring_view rest = wide; !rest.empty();) {
        DWORD count = 0;
        const auto size = static_cast<DWORD>(std::min<std::size_t>(rest.size(), largest_transfer));
        if (WriteConsoleW(console, rest.data(), size, &count, nullptr) == 0) return error_if(true);
        rest.remove_prefix(count);
    }
    return {};
}

std::error_code write_all(HANDLE handle, std::string_view bytes) {
    if (GetFileType(handle) == FILE_TYPE_CHAR && is_console(handle)) return write_console(handle, bytes);
    while (!bytes.empty()) {
        DWORD count = 0;
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), largest_transfer));
        if (WriteFile(handle, bytes.data(), size, &count, nullptr) == 0) return error_if(true);
        bytes.remove_prefix(count);
    }
    return {};
}

HANDLE handle_of(Stream stream) {
    return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

std::error_code error_if(bool has_failed) {
    using enum std::errc;
    if (!has_failed) return {0, std::generic_category()};
    // The standard libraries disagree on these, or lack them.
    switch (const DWORD code = GetLastError()) {
        case ERROR_BAD_NET_NAME:
        case ERROR_BAD_NETPATH:
        case ERROR_BAD_PATHNAME:
        case ERROR_INVALID_NAME: return make_error_code(no_such_file_or_directory);
        case ERROR_DIRECTORY: return make_error_code(not_a_directory);
        case error_is_a_folder: return make_error_code(is_a_directory);
        case ERROR_FILENAME_EXCED_RANGE: return make_error_code(filename_too_long);
        case ERROR_CANT_RESOLVE_FILENAME: return make_error_code(too_many_symbolic_link_levels);
        case ERROR_COMMITMENT_LIMIT: return make_error_code(not_enough_memory);
        case ERROR_NO_DATA: return make_error_code(broken_pipe);
        case ERROR_SHARING_VIOLATION: return make_error_code(device_or_resource_busy);
        default:
            const std::error_condition usual =
                std::system_category().default_error_condition(static_cast<int>(code));
            return {usual.category() == std::generic_category() && usual ? usual.value() : EIO,
                    std::generic_category()};
    }
}

FileStatus status_of(const fs::path& path, std::error_code& error) {
    if (descriptor_named(path)) return File(path, File::Mode::read, error).status(error);
    // Most names that a game asks a folder for are not there, and this call tells so sooner.
    error = error_if(GetFileAttributesW(path.c_str()) == INVALID_FILE_ATTRIBUTES);
    if (error == std::errc::no_such_file_or_directory) return {};
    const File file = open_to_ask(path);
    error = error_if(!file.is_open());
    return error ? FileStatus() : file.status(error);
}

std::optional<fs::path> link_target(const fs::path& path) {
    const File link(open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT));
    FILE_ATTRIBUTE_TAG_INFO tag{};
    GetFileInformationByHandleEx(handle_of(link.descriptor()), FileAttributeTagInfo, &tag, sizeof tag);
    // A file that is kept in a cloud is a reparse point too, but stands for no other.
    if ((tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 ||
        !IsReparseTagNameSurrogate(tag.ReparseTag))
        return std::nullopt;
    const File target = open_to_ask(path);
    if (!target.is_open()) return whole_path(path);  // One that leads nowhere counts as a loop.
    return text_from([&](wchar_t* text, DWORD size) {
        return GetFinalPathNameByHandleW(handle_of(target.descriptor()), text, size, VOLUME_NAME_DOS);
    });
}

std::vector<std::string> list_folder(const fs::path& folder, std::error_code& error) {
    WIN32_FIND_DATAW item{};
    HANDLE first = FindFirstFileExW((folder / L"*").c_str(), FindExInfoBasic, &item, FindExSearchNameMatch,
                                    nullptr, FIND_FIRST_EX_LARGE_FETCH);
    std::vector<std::string> names;
    // The top folder of an empty drive has not even a ".".
    error = error_if(first == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_NOT_FOUND);
    if (first == INVALID_HANDLE_VALUE) return names;
    const std::unique_ptr<void, decltype(&FindClose)> listing(first, FindClose);
    do {
        if (std::string name = from_wide(item.cFileName); name != "." && name != "..")
            names.push_back(std::move(name));
    } while (FindNextFileW(first, &item) != 0);
    error = error_if(GetLastError() != ERROR_NO_MORE_FILES);
    return names;
}

std::error_code check_writable(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
        return make_error_code(std::errc::permission_denied);
    const File file(open_shared(path, FILE_WRITE_DATA, OPEN_EXISTING, 0));
    return error_if(!file.is_open());
}

// The standard library's way keeps only whole seconds.
void touch(const fs::path& path) {
    const File file(open_shared(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0));
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    if (file.is_open()) SetFileTime(handle_of(file.descriptor()), nullptr, nullptr, &now);
}

// The folder for temporary files is the user's own.
fs::path make_temporary_folder(const std::string& prefix, std::error_code& error) {
    const fs::path folder = text_from([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
    const fs::path made = folder / to_path(prefix + std::to_string(random_number(error)));
    if (!error) error = error_if(CreateDirectoryW(made.c_str(), nullptr) == 0);
    return made;
}

File::File(const fs::path& path, Mode mode, std::error_code& error) : File(open_descriptor(path, mode)) {
    error = error_if(!is_open());
}

FileStatus File::status(std::error_code& error) const {
    HANDLE handle = handle_of(descriptor_);
    error = error_if(!is_open());
    if (error || GetFileType(handle) != FILE_TYPE_DISK) return {};
    BY_HANDLE_FILE_INFORMATION file{};
    FILE_BASIC_INFO times{};
    error = error_if(GetFileInformationByHandle(handle, &file) == 0 ||
                     GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times) == 0);
    if (error) return {};
    const bool is_folder = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    // FAT keeps no time of change.
    const LARGE_INTEGER changed = times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime;
    return {!is_folder,
            is_folder,
            std::uint64_t{file.nFileSizeHigh} << 32 | file.nFileSizeLow,
            file.dwVolumeSerialNumber,
            std::uint64_t{file.nFileIndexHigh} << 32 | file.nFileIndexLow,
            nanoseconds(times.LastWriteTime),
            nanoseconds(changed)};
}

std::size_t File::read(std::span<std::uint8_t> buffer, std::error_code& error) const {
    DWORD count = 0;
    const auto size = static_cast<DWORD>(std::min<std::size_t>(buffer.size(), largest_transfer));
    // A pipe ends when its writer closes it.
    error = error_if(ReadFile(handle_of(descriptor_), buffer.data(), size, &count, nullptr) == 0 &&
                     GetLastError() != ERROR_BROKEN_PIPE);
    return count;
}

std::error_code File::write(std::span<const std::uint8_t> bytes) const {
    return write_all(handle_of(descriptor_), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::int64_t File::seek(std::int64_t offset, int origin) const {
    static_assert(SEEK_SET == FILE_BEGIN && SEEK_CUR == FILE_CURRENT && SEEK_END == FILE_END);
    LARGE_INTEGER position{};
    position.QuadPart = offset;
    return SetFilePointerEx(handle_of(descriptor_), position, &position, origin) != 0 ? position.QuadPart
                                                                                      : -1;
}

std::shared_ptr<const void> File::map(std::size_t size, std::error_code& error) const {
    HANDLE mapping = CreateFileMappingW(handle_of(descriptor_), nullptr, PAGE_READONLY, 0, 0, nullptr);
    const void* const address =
        mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : nullptr;
    error = error_if(address == nullptr);
    if (mapping != nullptr) CloseHandle(mapping);
    if (error) return nullptr;
    return {address, UnmapViewOfFile};
}

void File::reserve(std::uint64_t /*size*/) const {}

// As in the system's own ReplaceFile(), the owner is not kept. Some file systems have no permissions.
std::error_code File::copy_ownership(const fs::path& from) const {
    ACL* permissions = nullptr;
    PSECURITY_DESCRIPTOR old = nullptr;
    if (GetNamedSecurityInfoW(from.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                              &permissions, nullptr, &old) != ERROR_SUCCESS)
        return {};
    const std::unique_ptr<void, decltype(&LocalFree)> owned(old, LocalFree);
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    GetSecurityDescriptorControl(old, &control, &revision);
    const SECURITY_INFORMATION inheritance = (control & SE_DACL_PROTECTED) != 0
                                                 ? PROTECTED_DACL_SECURITY_INFORMATION
                                                 : UNPROTECTED_DACL_SECURITY_INFORMATION;
    const File own(HandleToLong(ReOpenFile(handle_of(descriptor_), READ_CONTROL | WRITE_DAC,
                                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0)));
    SetSecurityInfo(handle_of(own.descriptor()), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance,
                    nullptr, nullptr, permissions, nullptr);
    return {};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): on Linux it needs the file.
std::error_code File::link(const fs::path& /*path*/) const {
    return make_error_code(std::errc::not_supported);
}

std::error_code File::sync() const {
    return error_if(FlushFileBuffers(handle_of(descriptor_)) == 0);
}

std::error_code File::close() {
    return error_if(is_open() && CloseHandle(handle_of(std::exchange(descriptor_, -1))) == 0);
}

// A console obeys the codes that clear a line only once it is asked to.
bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0 &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void write_standard_error(std::string_view text) {
    HANDLE handle = handle_of(Stream::error);
    // ASCII needs no conversion, and so no memory.
    if (DWORD count = 0; std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
        WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
        return;
    }
    std::ignore = write_all(handle, text);
}

}  // namespace urtext::platform
