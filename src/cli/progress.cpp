#include "cli/progress.hpp"

#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "platform/platform.hpp"

namespace urtext::cli {
namespace {

std::mutex progress_mutex;
bool is_progress_shown = false;

}  // namespace

Progress::Progress(std::string activity)
    : activity_(std::move(activity)), is_terminal_(platform::is_terminal(platform::Stream::error)) {}

void Progress::show(std::uint64_t done, std::uint64_t total) {
    if (!is_terminal_) return;
    const std::scoped_lock lock(progress_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(50);
    is_progress_shown = true;
    platform::write_standard_error(fmt::format("\r{}: {} of {}\x1b[K", activity_, done, total));
}

void clear_progress() {
    const std::scoped_lock lock(progress_mutex);
    if (std::exchange(is_progress_shown, false)) platform::write_standard_error("\r\x1b[K");
}

}  // namespace urtext::cli
