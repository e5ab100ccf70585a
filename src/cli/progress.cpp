#include "cli/progress.hpp"

#include <cstdio>
#include <mutex>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

namespace urtext::cli {
namespace {

std::mutex progress_mutex;
bool is_progress_shown = false;

}  // namespace

Progress::Progress(std::string activity)
    : activity_(std::move(activity)), is_terminal_(isatty(STDERR_FILENO) == 1) {}

void Progress::show(std::uint64_t done, std::uint64_t total) {
    if (!is_terminal_) return;
    const std::scoped_lock lock(progress_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(50);
    is_progress_shown = true;
    std::fputs(fmt::format("\r{}: {} of {}\x1b[K", activity_, done, total).c_str(), stderr);
}

void clear_progress() {
    const std::scoped_lock lock(progress_mutex);
    if (std::exchange(is_progress_shown, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace urtext::cli
