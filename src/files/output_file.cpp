#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>

#include "core/typed_text.hpp"
#include "files/descriptor.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {

namespace fs = std::filesystem;

namespace {

// Such a file vanishes if the process is killed. Only its link under /proc can give it a name later.
int open_without_name(const fs::path& folder) {
    if (access("/proc/self/fd", X_OK) != 0) return -1;
    return open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
}

int open_directly(const fs::path& path) {
    const std::optional<int> inherited = descriptor_named(path);
    const int descriptor = inherited ? fcntl(*inherited, F_DUPFD_CLOEXEC, 0)
                                     : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0) fail_system(path, "write");
    return descriptor;
}

bool give_name(int descriptor, const fs::path& name) {
    return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor).c_str(), AT_FDCWD, name.c_str(),
                  AT_SYMLINK_FOLLOW) == 0;
}

// A rename asks only for the right to write the folder, and brings its own owner.
void take_place_of(const fs::path& path, const struct stat& old, int descriptor) {
    if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) fail_system(path, "write");
    struct stat fresh{};
    if (fstat(descriptor, &fresh) != 0) fail_system(path, "write");
    if ((fresh.st_uid != old.st_uid || fresh.st_gid != old.st_gid) &&
        fchown(descriptor, old.st_uid, old.st_gid) != 0)
        fail(ErrorCode::io, {},
             "not replaced: the new file could not keep its owner and group; remove it first");
    fchmod(descriptor, old.st_mode & ALLPERMS);
}

}  // namespace

std::optional<fs::path> file_written_by(const fs::path& path) {
    std::error_code absent;
    const fs::file_status status = fs::status(path, absent);
    if (descriptor_named(path) || (fs::exists(status) && !fs::is_regular_file(status))) return std::nullopt;
    // Not canonical(), since a link may lead to a file that is yet to be made.
    constexpr int most_links = 40;
    fs::path file = path;
    for (int links = 0; fs::is_symlink(file, absent); ++links) {
        if (links == most_links) return std::nullopt;
        file = file.parent_path() / fs::read_symlink(file, absent);
    }
    return file;
}

OutputFile::OutputFile(int descriptor, fs::path path, fs::path temporary)
    : descriptor_(descriptor), path_(std::move(path)), temporary_(std::move(temporary)) {}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})),
      must_sync_(other.must_sync_) {}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

Result<OutputFile> OutputFile::create(const fs::path& path, bool disposable) {
    return guarded(path.native(), [&] {
        const std::optional<fs::path> target = disposable ? path : file_written_by(path);
        if (!target) return OutputFile(open_directly(path), path, {});
        const fs::path folder = target->has_parent_path() ? target->parent_path() : ".";
        std::error_code error;
        fs::create_directories(folder, error);
        if (error) fail_system(folder, "make the folder", error.value());
        std::uint64_t random = 0;
        if (getentropy(&random, sizeof random) != 0) fail_system(path, "name a temporary file for");

        OutputFile file(-1, *target, folder / fmt::format(".urtext-{:016x}", random));
        file.descriptor_ = open_without_name(folder);
        if (file.descriptor_ < 0)
            file.descriptor_ = open(file.temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (const int code = errno; file.descriptor_ < 0)
            fail_system(path, fmt::format("write in the folder {}", folder.native()), code);
        if (struct stat old{}; !disposable && stat(target->c_str(), &old) == 0) {
            take_place_of(path, old, file.descriptor_);
            file.must_sync_ = true;  // Otherwise a loss of power could take both the old content and the new.
        }
        return file;
    });
}

void OutputFile::reserve(std::uint64_t size) const {
    if (!temporary_.empty()) fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
}

Result<void> OutputFile::write(Bytes bytes) {
    return guarded(path_.native(), [&] { write_all(descriptor_, bytes, path_); });
}

Result<void> OutputFile::commit() {
    return guarded(path_.native(), [&] {
        if (must_sync_ && fdatasync(descriptor_) != 0) fail_system(path_, "write");
        if (struct stat status{};
            !temporary_.empty() && fstat(descriptor_, &status) == 0 && status.st_nlink == 0) {
            // A new file never has the temporary name, which a kill could leave behind.
            if (give_name(descriptor_, path_)) {
                temporary_.clear();
            } else if (!give_name(descriptor_, temporary_)) {
                fail_system(path_, "write");
            }
        }
        if (close(std::exchange(descriptor_, -1)) != 0) fail_system(path_, "write");
        if (!temporary_.empty() && rename(temporary_.c_str(), path_.c_str()) != 0)
            fail_system(path_, "write");
        temporary_.clear();
    });
}

Result<fs::path> OutputFile::commit_unfinished() {
    return guarded(path_.native(), [&] {
        const std::string asked = path_;
        std::error_code absent;
        for (int number = 1; !temporary_.empty() && fs::exists(fs::symlink_status(path_, absent)); ++number)
            path_ = number == 1 ? asked + ".partial" : fmt::format("{}.{}.partial", asked, number);
        unwrap(commit());
        return path_;
    });
}

Result<void> write_file(const fs::path& path, Bytes bytes) {
    return guarded(path.native(), [&] {
        OutputFile file = unwrap(OutputFile::create(path));
        unwrap(file.write(bytes));
        unwrap(file.commit());
    });
}

Result<fs::path> path_inside(const fs::path& folder, std::string_view name) {
    return guarded(folder.native(), [&] {
        const auto refuse = [&](std::string_view reason) {
            fail(ErrorCode::invalid_argument, {}, "{} is no name for a file in this folder: {}", quote(name),
                 reason);
        };
        std::string slashed(name);
        std::ranges::replace(slashed, '\\', '/');
        if (slashed.find('\0') != std::string::npos) refuse("it has a NUL byte");
        const fs::path relative(slashed);
        if (relative.is_absolute()) refuse("it is absolute");
        if (!relative.has_filename() || relative.filename() == ".") refuse("it names no file");

        fs::path path = folder;
        for (const fs::path& part : relative) {
            if (part == "..") refuse("it leads upwards");
            path /= part;
            std::error_code absent;
            if (fs::is_symlink(path, absent)) refuse("it leads through a symbolic link");
        }
        return path;
    });
}

}  // namespace urtext
