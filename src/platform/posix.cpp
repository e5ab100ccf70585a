#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <thread>

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/platform.hpp"

namespace urtext::platform {

namespace fs = std::filesystem;

namespace {

/// errno, if the call that was just made has failed.
std::error_code error_if(bool has_failed) {
    return {has_failed ? errno : 0, std::generic_category()};
}

std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

FileStatus to_status(const struct stat& status) {
    return {S_ISREG(status.st_mode),
            S_ISDIR(status.st_mode),
            static_cast<std::uint64_t>(status.st_size),
            status.st_dev,
            status.st_ino,
            nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

int open_descriptor(const fs::path& path, File::Mode mode) {
    if (mode == File::Mode::memory) return memfd_create(path.c_str(), MFD_CLOEXEC);
    constexpr int own_file = O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK;
    constexpr std::array flags{
        O_RDONLY,           O_WRONLY | O_APPEND, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_TMPFILE,
        own_file | O_TRUNC, own_file | O_APPEND};
    // Opened by its name, a file would start at another offset, and a socket or another user's pipe would be
    // refused.
    if (const std::optional<int> inherited = descriptor_named(path); inherited && mode <= File::Mode::stream)
        return fcntl(*inherited, F_DUPFD_CLOEXEC, 0);
    if (mode == File::Mode::unnamed && access("/proc/self/fd", X_OK) != 0) return -1;  // link() needs it.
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

std::optional<int> descriptor_named(const fs::path& path) {
    const std::string_view name = path.native();
    if (name == standard_input_path) return STDIN_FILENO;
    if (name == standard_output_path) return STDOUT_FILENO;
    if (name == "/dev/stderr") return STDERR_FILENO;
    if (!name.starts_with("/dev/fd/") && !name.starts_with("/proc/self/fd/")) return std::nullopt;
    int number = 0;
    const auto [end, error] = std::from_chars(name.begin() + name.rfind('/') + 1, name.end(), number);
    return error == std::errc() && end == name.end() ? std::optional(number) : std::nullopt;
}

FileStatus status_of(const fs::path& path, std::error_code& error) {
    struct stat status{};
    error = error_if(stat(path.c_str(), &status) != 0);
    return to_status(status);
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

fs::path make_temporary_folder(const std::string& prefix, std::error_code& error) {
    std::string pattern = fs::temp_directory_path(error) / (prefix + "XXXXXX");
    error = error_if(mkdtemp(pattern.data()) == nullptr);
    return pattern;
}

File::File(const fs::path& path, Mode mode, std::error_code& error) : File(open_descriptor(path, mode)) {
    error = error_if(!is_open());
}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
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
    return {address, [size](void* start) { munmap(start, size); }};
}

void File::reserve(std::uint64_t size) const {
    fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
}

std::error_code File::copy_ownership(const fs::path& from) const {
    struct stat old{};
    struct stat own{};
    if (stat(from.c_str(), &old) != 0 || fstat(descriptor_, &own) != 0) return error_if(true);
    const bool differs = own.st_uid != old.st_uid || own.st_gid != old.st_gid;
    if (differs && fchown(descriptor_, old.st_uid, old.st_gid) != 0) return error_if(true);
    fchmod(descriptor_, old.st_mode & ALLPERMS);  // Some file systems have no permissions.
    return {};
}

std::error_code File::link(const fs::path& path) const {
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
    return error_if(linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0);
}

std::error_code File::sync() const {
    return error_if(fdatasync(descriptor_) != 0);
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

Pages::Pages(std::size_t size) : size_(size) {
    void* const address =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) throw std::bad_alloc();
    start_ = {address, [size](void* start) { munmap(start, size); }};
}

void Pages::clear() const {
    // Only Linux promises zeros after this call.
    if (madvise(data(), size_, MADV_DONTNEED) != 0) std::memset(data(), 0, size_);
}

bool Pages::make_executable() const {
    return mprotect(data(), size_, PROT_READ | PROT_EXEC) == 0;
}

void prefault(void* block, std::size_t size) {
    constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older headers lack.
    const std::size_t to_page = -reinterpret_cast<std::uintptr_t>(block) % 4096;
    if (size > to_page) madvise(static_cast<char*>(block) + to_page, size - to_page, populate_write);
}

// The block is never touched, and so costs only the two calls.
bool has_room(std::size_t size) {
    void* const block = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED && munmap(block, size) == 0;
}

fs::path cache_folder() {
    const char* const cache = std::getenv("XDG_CACHE_HOME");
    if (cache && cache[0] == '/') return cache;
    const char* const home = std::getenv("HOME");
    return home && home[0] == '/' ? to_path(home) / ".cache" : "";
}

fs::path executable_path() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown);
}

unsigned processor_count() {
    cpu_set_t allowed{};
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(std::thread::hardware_concurrency(), 1U);
}

std::uint64_t random_number(std::error_code& error) {
    std::uint64_t number = 0;
    error = error_if(getentropy(&number, sizeof number) != 0);
    return number;
}

std::error_code replace_process(const fs::path& program, std::span<const char* const> arguments) {
    std::vector<const char*> words(arguments.begin(), arguments.end());
    words.push_back(nullptr);
    return error_if(execv(program.c_str(), const_cast<char* const*>(words.data())) != 0);
}

bool has_library(const char* name) {
    return dlopen(name, RTLD_LAZY) != nullptr;
}

std::shared_ptr<void> load_library(const File& file, std::string& message) {
    const std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file.descriptor());
    if (void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) return {library, dlclose};
    message = dlerror();
    return nullptr;
}

void* find_symbol(void* library, const char* name) {
    return dlsym(library, name);
}

}  // namespace urtext::platform
