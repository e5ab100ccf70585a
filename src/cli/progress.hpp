#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace urtext::cli {

/// Takes the line of progress away, before anything else is printed. For any thread.
void clear_progress();

/// One line on standard error, if that is a terminal. For any thread.
class Progress {
public:
    explicit Progress(std::string activity);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear_progress(); }

    void show(std::uint64_t done, std::uint64_t total);

private:
    std::string activity_;
    bool is_terminal_;
    std::chrono::steady_clock::time_point next_;
};

}  // namespace urtext::cli
