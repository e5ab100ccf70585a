#include "cli/progress.hpp"

#include <cstdio>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

namespace urtext::cli {

Progress::Progress(std::string activity)
    : activity_(std::move(activity)), is_terminal_(isatty(STDERR_FILENO) == 1) {}

void Progress::show(std::uint64_t done, std::uint64_t total) {
    if (!is_terminal_) return;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(50);
    is_shown_ = true;
    std::fputs(fmt::format("\r{}: {} of {}\x1b[K", activity_, done, total).c_str(), stderr);
}

void Progress::clear() {
    if (std::exchange(is_shown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace urtext::cli
