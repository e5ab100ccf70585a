#include "cli/run_files.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;  // Device and inode.

struct RunFiles {
    std::mutex mutex;
    std::map<FileIdentity, std::string> inputs;
    std::map<std::string, std::string> outputs;
    std::atomic<bool> has_outputs = false;
};

RunFiles run_files;

void add_input(const platform::FileStatus& status, const std::string& name) {
    if (!status.is_file && !status.is_folder) return;
    const std::scoped_lock lock(run_files.mutex);
    run_files.inputs.try_emplace({status.device, status.inode}, name);
}

std::optional<std::string> input_at(const fs::path& path) {
    std::error_code absent;
    const platform::FileStatus status = platform::status_of(path, absent);
    if (absent) return std::nullopt;
    const std::scoped_lock lock(run_files.mutex);
    const auto found = run_files.inputs.find({status.device, status.inode});
    return found == run_files.inputs.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> input_folder_above(fs::path path, const fs::path& exempt) {
    while (path.has_relative_path()) {
        path = path.parent_path();
        if (std::optional<std::string> folder = input_at(path)) return folder;
        if (std::error_code absent; fs::equivalent(path, exempt, absent)) break;
    }
    return std::nullopt;
}

// Empty for what is no file, since any number of outputs may go to a terminal or to /dev/null.
std::string output_key(const fs::path& path) {
    const std::optional<fs::path> file = file_written_by(path);
    if (!file) return {};
    std::error_code unreadable;
    const fs::path whole = platform::whole_path(*file);
    const fs::path real = fs::weakly_canonical(whole, unreadable);
    return lower_case(platform::to_utf8(unreadable ? whole : real));
}

tl::unexpected<Error> refusal(const fs::path& path, std::string why) {
    return tl::unexpected(Error{ErrorCode::invalid_argument, Place{platform::to_utf8(path)}, std::move(why)});
}

}  // namespace

void note_input(const fs::path& path) {
    std::error_code absent;
    add_input(platform::status_of(path, absent), platform::to_utf8(path));
}

void note_standard_input() {
    std::error_code closed;
    const platform::File input(platform::standard_input_path, platform::File::Mode::read, closed);
    add_input(input.status(closed), "standard input");
}

Result<void> note_output(const fs::path& path) {
    return check_not_output(path).map([&] {
        const std::scoped_lock lock(run_files.mutex);
        if (std::string key = output_key(path); !key.empty())
            run_files.outputs.emplace(std::move(key), platform::to_utf8(path));
    });
}

void expect_outputs() {
    run_files.has_outputs = true;
}

bool are_outputs_expected() {
    return run_files.has_outputs;
}

bool is_input(const fs::path& path) {
    std::error_code absent;
    return fs::is_regular_file(path, absent) && input_at(path);
}

Result<void> check_not_input(const fs::path& path, const fs::path& exempt) {
    std::error_code absent;
    if (!fs::is_regular_file(path, absent)) return {};
    if (input_at(path)) return refusal(path, "not replaced: it is an input");
    if (!file_written_by(path)) return {};
    // A link may lead into a mounted folder, or out of it.
    for (const fs::path& spelling : {platform::whole_path(path), fs::canonical(path, absent)}) {
        if (const std::optional<std::string> folder = input_folder_above(spelling, exempt))
            return refusal(
                path,
                fmt::format("not replaced: it is an input, since the folder {} is mounted; write elsewhere",
                            *folder));
    }
    return {};
}

Result<void> check_not_output(const fs::path& path) {
    const std::string key = output_key(path);
    const std::scoped_lock lock(run_files.mutex);
    const auto other = run_files.outputs.find(key);
    if (other == run_files.outputs.end()) return {};
    return refusal(path, fmt::format("the output {} has the same name", other->second));
}

}  // namespace urtext::cli
