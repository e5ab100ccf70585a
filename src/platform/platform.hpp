// All that Urtext asks of the operating system. No other folder includes a system header, and each system has
// one source here. Any thread may call these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace urtext::platform {

struct FileStatus {
    bool is_file = false, is_folder = false;
    std::uint64_t size = 0;
    std::uint64_t device = 0, inode = 0;
    std::int64_t modified_ns = 0, changed_ns = 0;  ///< Since 1970.
};

/// Follows links.
FileStatus status_of(const std::filesystem::path& path, std::error_code& error);
/// Without "." and "..". Unlike std::filesystem's iterator, it does not end the program if memory runs out.
std::vector<std::string> list_folder(const std::filesystem::path& folder, std::error_code& error);

}  // namespace urtext::platform
