#include "level/samples.hpp"

#include <fstream>

namespace urtext::testing {

void edit_unseen(const fs::path& path, std::string_view content) {
    const auto change_time = [&] {
        std::error_code ignored;
        return platform::status_of(path, ignored).changed_ns;
    };
    const auto changed = change_time();
    const fs::file_time_type modified = fs::last_write_time(path);
    std::ofstream(path, std::ios::binary) << content;
    do {
        fs::last_write_time(path, modified);
    } while (change_time() == changed);
}

}  // namespace urtext::testing
