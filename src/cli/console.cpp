#include "cli/console.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

std::mutex progress_mutex;
bool is_progress_shown = false;

}  // namespace

void print_message(std::string_view text) {
    clear_progress();
    platform::write_standard_error(fmt::format("urtext: {}\n", printable(text)));
}

void print_error(const Error& error) {
    print_message("error: " + describe(error));
}

void print_warnings(const Warnings& warnings) {
    for (const Warning& warning : warnings) print_message("warning: " + describe(warning));
}

Status report_failures(const std::vector<Error>& failures, std::size_t attempts) {
    if (failures.empty()) return Status::success;
    if (attempts > 1) print_message(fmt::format("{} of {} failed:", failures.size(), attempts));
    for (const Error& failure : failures) print_error(failure);
    const auto is_unmatched = [](const Error& failure) { return failure.detail == Code::no_match; };
    return std::ranges::all_of(failures, is_unmatched) ? Status::problems : Status::unreadable;
}

Blob read_input(const std::string& path) {
    return require(read_file(platform::to_path(path == "-" ? platform::standard_input_path : path)));
}

Progress::Progress(std::string activity)
    : activity_(std::move(activity)), is_terminal_(platform::is_terminal(platform::Stream::error)) {}

void Progress::show(std::uint64_t done, std::uint64_t total, std::string_view more) {
    if (!is_terminal_) return;
    const std::scoped_lock lock(progress_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(50);
    is_progress_shown = true;
    platform::write_standard_error(fmt::format("\r{}: {} of {}{}\x1b[K", activity_, done, total, more));
}

void clear_progress() {
    const std::scoped_lock lock(progress_mutex);
    if (std::exchange(is_progress_shown, false)) platform::write_standard_error("\r\x1b[K");
}

}  // namespace urtext::cli
