#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace urtext::cli {

/// One line on standard error, if that is a terminal. For one thread at a time.
class Progress {
public:
    explicit Progress(std::string activity);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void show(std::uint64_t done, std::uint64_t total);
    /// Before anything else is printed.
    void clear();

private:
    std::string activity_;
    bool is_terminal_;
    bool is_shown_ = false;
    std::chrono::steady_clock::time_point next_;
};

}  // namespace urtext::cli
