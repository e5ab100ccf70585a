#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>

#include "core/typed_text.hpp"
#include "files/descriptor.hpp"
#include "urtext/files/disk.hpp"

namespace urtext {

namespace fs = std::filesystem;

namespace {

// The shell may have opened a file there for appending, which a rename would lose.
bool names_open_descriptor(const fs::path& path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
           path.parent_path() == "/proc/self/fd";
}

// Such a file vanishes if the process is killed. Only its link under /proc can give it a name later.
int open_without_name(const fs::path& folder) {
    if (access("/proc/self/fd", X_OK) != 0) return -1;
    return open(folder.empty() ? "." : folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
}

}  // namespace

OutputFile::OutputFile(int descriptor, fs::path path, fs::path temporary)
    : descriptor_(descriptor), path_(std::move(path)), temporary_(std::move(temporary)) {}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})) {}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

Result<OutputFile> OutputFile::create(const fs::path& path) {
    return guarded(path.native(), [&] {
        std::error_code error;
        const fs::file_status status = fs::status(path, error);
        if (fs::exists(status) && (!fs::is_regular_file(status) || names_open_descriptor(path))) {
            const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
            if (descriptor < 0) fail_system(path, "write");
            return OutputFile(descriptor, path, {});
        }
        // Renaming onto a link would replace the link and leave its file as it was.
        fs::path target = fs::exists(status) ? fs::canonical(path, error) : path;
        if (target.empty()) target = path;
        if (target.has_parent_path()) {
            fs::create_directories(target.parent_path(), error);
            if (error) fail_system(target.parent_path(), "make the folder", error.value());
        }
        std::uint64_t random = 0;
        if (getentropy(&random, sizeof random) != 0) fail_system(path, "name a temporary file for");
        fs::path temporary = target.parent_path() / fmt::format(".urtext-{:016x}", random);
        int descriptor = open_without_name(target.parent_path());
        if (descriptor < 0)
            descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0) fail_system(path, "write");
        if (fs::exists(status)) fchmod(descriptor, static_cast<mode_t>(status.permissions()));
        return OutputFile(descriptor, std::move(target), std::move(temporary));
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
        struct stat status{};
        if (!temporary_.empty() && fstat(descriptor_, &status) == 0 && status.st_nlink == 0 &&
            linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor_).c_str(), AT_FDCWD,
                   temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0)
            fail_system(path_, "write");
        if (close(std::exchange(descriptor_, -1)) != 0) fail_system(path_, "write");
        if (!temporary_.empty() && rename(temporary_.c_str(), path_.c_str()) != 0)
            fail_system(path_, "write");
        temporary_.clear();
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
