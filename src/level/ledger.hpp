#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "urtext/files/search_path.hpp"
#include "urtext/level/counters.hpp"

namespace urtext::level {

/// What all parts of a generation share, on any thread.
class Ledger {
public:
    void update(const auto& change) {
        const std::scoped_lock lock(mutex_);
        change(counters_);
    }

    void count(std::uint64_t Counters::* counter, std::uint64_t amount = 1) {
        update([&](Counters& counters) { counters.*counter += amount; });
    }

    void count_reading(const FoundFile& file) {
        count(&Counters::bytes_read, file.member ? file.member->packed_size : file.size);
        if (file.member != nullptr && file.member->method != 0) count(&Counters::bytes_inflated, file.size);
    }

    Counters counters() const {
        const std::scoped_lock lock(mutex_);
        return counters_;
    }

    std::atomic<bool> is_cancelled = false;

private:
    mutable std::mutex mutex_;
    Counters counters_;
};

class Stopwatch {
public:
    double milliseconds() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace urtext::level
