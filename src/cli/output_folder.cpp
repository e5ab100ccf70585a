#include "cli/output_folder.hpp"

#include <algorithm>

#include "cli/run_files.hpp"
#include "platform/platform.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

std::string comparable_name(std::string_view name) {
    std::string key = without_case(std::string(name));
    std::ranges::replace(key, '\\', '/');
    return platform::to_utf8(platform::to_path(key).lexically_normal());
}

Result<bool> holds(const fs::path& file, Bytes content) {
    std::error_code absent;
    if (fs::file_size(file, absent) != content.size()) return false;
    return read_file(file).map([&](const Blob& old) { return old.text() == as_text(content); });
}

}  // namespace

Argument overwrite_argument(bool& overwrites) {
    return {"--overwrite", "", "Replace files in that folder which have other content", &overwrites};
}

OutputFolder::OutputFolder(fs::path folder, bool overwrites)
    : folder_(std::move(folder)), overwrites_(overwrites) {
    watch_for_interrupts();
}

bool OutputFolder::is_free(std::string_view name) const {
    const std::string key = comparable_name(name);
    for (std::size_t end = key.size(); end != std::string::npos && end > 0; end = key.rfind('/', end - 1)) {
        if (claimed_.contains(key.substr(0, end))) return false;
    }
    const auto within = claimed_.lower_bound(key + '/');
    return within == claimed_.end() || !within->starts_with(key + '/');
}

Result<fs::path> OutputFolder::claim(std::string_view name) {
    return path_inside(folder_, name).and_then([&](const fs::path& path) -> Result<fs::path> {
        if (!is_free(name))
            return tl::unexpected(
                Error{ErrorCode::io, Place{platform::to_utf8(path)},
                      "not written: another output has that name, or one that differs only in case"});
        claimed_.insert(comparable_name(name));
        return path;
    });
}

Result<void> OutputFolder::write(const fs::path& path, Bytes content) const {
    yield_to_interrupt();
    const std::shared_lock writing(writers_);
    std::error_code absent;
    if (!fs::exists(path, absent)) return write_file(path, content);
    const Result<bool> is_equal = is_input(path) ? false : holds(path, content);
    if (!is_equal) return tl::unexpected(is_equal.error());
    if (*is_equal) return {};
    return check_not_input(path).and_then([&]() -> Result<void> {
        if (overwrites_ && fs::is_regular_file(path, absent)) return write_file(path, content);
        return tl::unexpected(Error{ErrorCode::io, Place{platform::to_utf8(path)},
                                    overwrites_
                                        ? "not replaced: it is no plain file"
                                        : "not replaced: it has other content; --overwrite replaces it"});
    });
}

}  // namespace urtext::cli
