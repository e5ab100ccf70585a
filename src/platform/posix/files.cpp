#include <array>
#include <charconv>

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/platform.hpp"
#include "platform/posix/errors.hpp"

namespace urtext::platform {

namespace fs = std::filesystem;

namespace {

struct Unmapper {
    void operator()(void* start) const { munmap(start, size); }

    std::size_t size;
};

std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

FileStatus to_status(const struct stat& status) {
    return {S_ISREG(status.st_mode),
            S_ISDIR(status.st_mode),
            static_cast<std::uint64_t>(status.st_size),
            static_cast<std::uint64_t>(status.st_dev),
            status.st_ino,
#ifdef __APPLE__
            nanoseconds(status.st_mtimespec),
            nanoseconds(status.st_ctimespec)};
#else
            nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
#endif
}

int open_without_name([[maybe_unused]] const fs::path& path, [[maybe_unused]] File::Mode mode) {
#ifdef __linux__
    if (mode == File::Mode::memory) return memfd_create(path.c_str(), MFD_CLOEXEC);
    if (access("/proc/self/fd", X_OK) != 0) return -1;  // link() needs it.
    return open(path.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#else
    errno = ENOTSUP;
    return -1;
#endif
}

int open_descriptor(const fs::path& path, File::Mode mode) {
    if (mode >= File::Mode::unnamed) return open_without_name(path, mode);
    constexpr int own_file = O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK;
    constexpr std::array flags{O_RDONLY, O_WRONLY | O_APPEND, O_WRONLY | O_CREAT | O_EXCL, own_file | O_TRUNC,
                               own_file | O_APPEND};
    // Opened by its name, a file would start at another offset, and a socket or another user's pipe would be
    // refused.
    if (const std::optional<int> inherited = descriptor_named(path); inherited && mode <= File::Mode::stream)
        return fcntl(*inherited, F_DUPFD_CLOEXEC, 0);
    return open(path.c_str(), flags[static_cast<std::size_t>(mode)] | O_CLOEXEC, 0666);
}

// After a failed read or write. Another program may have made a pipe that it shares with us non-blocking.
bool wait_to_retry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd watched{descriptor, event, 0};
    return poll(&watched, 1, -1) >= 0 || errno == EINTR;
}

std::error_code write_all(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && !wait_to_retry(descriptor, POLLOUT)) return error_if(true);
        if (count > 0) bytes = bytes.subspan(count);
    }
    return {};
}

}  // namespace

fs::path to_path(std::string_view utf8) {
    return utf8;
}

std::string to_utf8(const fs::path& path) {
    return path.native();
}

fs::path whole_path(const fs::path& path) {
    std::error_code unknown;
    return fs::absolute(path, unknown).lexically_normal();
}

std::string_view why_no_file_name(std::string_view name) {
    return name.find('\0') == std::string_view::npos ? "" : "it has a NUL byte";
}

std::optional<int> descriptor_named(const fs::path& path) {
    const std::string_view name = path.native();
    if (name == standard_input_path) return STDIN_FILENO;
    if (name == standard_output_path) return STDOUT_FILENO;
    if (name == "/dev/stderr") return STDERR_FILENO;
    if (!name.starts_with("/dev/fd/") && !name.starts_with("/proc/self/fd/")) return std::nullopt;
    int number = 0;
    const char* const last = name.data() + name.size();
    const auto [end, error] = std::from_chars(name.data() + name.rfind('/') + 1, last, number);
    return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

FileStatus status_of(const fs::path& path, std::error_code& error) {
    struct stat status{};
    error = error_if(stat(path.c_str(), &status) != 0);
    return to_status(status);
}

std::optional<fs::path> link_target(const fs::path& path) {
    std::error_code no_link;
    fs::path target = fs::read_symlink(path, no_link);
    return no_link ? std::nullopt : std::optional(std::move(target));
}

std::vector<std::string> list_folder(const fs::path& folder, std::error_code& error) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    std::vector<std::string> names;
    while (listing) {
        errno = 0;
        const dirent* const item = readdir(listing.get());
        if (!item) break;
        if (const std::string_view name = item->d_name; name != "." && name != "..") names.emplace_back(name);
    }
    error = error_if(errno != 0);
    return names;
}

std::error_code check_writable(const fs::path& path) {
    return error_if(faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0);
}

void touch(const fs::path& path) {
    std::error_code absent;
    fs::last_write_time(path, fs::file_time_type::clock::now(), absent);
}

fs::path make_temporary_folder(const std::string& prefix, std::error_code& error) {
    std::string pattern = fs::temp_directory_path(error) / (prefix + "XXXXXX");
    error = error_if(mkdtemp(pattern.data()) == nullptr);
    return pattern;
}

File::File(const fs::path& path, Mode mode, std::error_code& error) : File(open_descriptor(path, mode)) {
    error = error_if(!is_open());
}

FileStatus File::status(std::error_code& error) const {
    struct stat status{};
    error = error_if(fstat(descriptor_, &status) != 0);
    return to_status(status);
}

std::size_t File::read(std::span<std::uint8_t> buffer, std::error_code& error) const {
    while (true) {
        const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
        if (count < 0 && wait_to_retry(descriptor_, POLLIN)) continue;
        error = error_if(count < 0);
        return error ? 0 : count;
    }
}

std::error_code File::write(std::span<const std::uint8_t> bytes) const {
    return write_all(descriptor_, as_bytes(bytes));
}

std::int64_t File::seek(std::int64_t offset, int origin) const {
    return lseek(descriptor_, offset, origin);
}

std::shared_ptr<const void> File::map(std::size_t size, std::error_code& error) const {
    void* const address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    error = error_if(address == MAP_FAILED);
    if (error) return nullptr;
    return {address, Unmapper{size}};
}

void release_mapped(const std::shared_ptr<const void>& owner, std::span<const std::uint8_t> bytes) {
    // Any other memory would lose its content.
    if (std::get_deleter<Unmapper>(owner) == nullptr) return;
    const std::size_t before = reinterpret_cast<std::uintptr_t>(bytes.data()) % sysconf(_SC_PAGESIZE);
    madvise(const_cast<std::uint8_t*>(bytes.data()) - before, before + bytes.size(), MADV_DONTNEED);
}

void File::reserve([[maybe_unused]] std::uint64_t size) const {
#ifdef __linux__
    fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
#endif
}

std::error_code File::copy_ownership(const fs::path& from) const {
    struct stat old{};
    struct stat own{};
    if (stat(from.c_str(), &old) != 0 || fstat(descriptor_, &own) != 0) return error_if(true);
    const bool differs = own.st_uid != old.st_uid || own.st_gid != old.st_gid;
    if (differs && fchown(descriptor_, old.st_uid, old.st_gid) != 0) return error_if(true);
    fchmod(descriptor_, old.st_mode & 07777);  // Some file systems have no permissions.
    return {};
}

std::error_code File::link(const fs::path& path) const {
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
    return error_if(linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0);
}

std::error_code File::sync() const {
#ifdef __linux__
    return error_if(fdatasync(descriptor_) != 0);
#else
    return error_if(fsync(descriptor_) != 0);
#endif
}

std::error_code File::close() {
    return error_if(is_open() && ::close(std::exchange(descriptor_, -1)) != 0);
}

bool is_terminal(Stream stream) {
    return isatty(static_cast<int>(stream)) == 1;
}

void write_standard_error(std::string_view text) {
    std::ignore = write_all(STDERR_FILENO, as_bytes(std::span(text)));
}

}  // namespace urtext::platform
