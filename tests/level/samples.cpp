#include "level/samples.hpp"

#include <fstream>

#include <sys/stat.h>

namespace urtext::testing {

void edit_unseen(const fs::path& path, std::string_view content) {
    const auto change_time = [&] {
        struct stat status{};
        stat(path.c_str(), &status);
        return std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    };
    const auto changed = change_time();
    const fs::file_time_type modified = fs::last_write_time(path);
    std::ofstream(path, std::ios::binary) << content;
    do {
        fs::last_write_time(path, modified);
    } while (change_time() == changed);
}

}  // namespace urtext::testing
