#include <cerrno>
#include <memory>

#include <dirent.h>
#include <sys/stat.h>

#include "platform/platform.hpp"

namespace urtext::platform {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

}  // namespace

FileStatus status_of(const std::filesystem::path& path, std::error_code& error) {
    struct stat status{};
    error = stat(path.c_str(), &status) == 0 ? std::error_code() : last_error();
    return {S_ISREG(status.st_mode),
            S_ISDIR(status.st_mode),
            static_cast<std::uint64_t>(status.st_size),
            status.st_dev,
            status.st_ino,
            nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

std::vector<std::string> list_folder(const std::filesystem::path& folder, std::error_code& error) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    std::vector<std::string> names;
    while (listing) {
        errno = 0;
        const dirent* const item = readdir(listing.get());
        if (!item) break;
        if (const std::string_view name = item->d_name; name != "." && name != "..") names.emplace_back(name);
    }
    error = last_error();
    return names;
}

}  // namespace urtext::platform
