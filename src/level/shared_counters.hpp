#pragma once

#include <atomic>
#include <mutex>

#include "urtext/files/search_path.hpp"
#include "urtext/level/counters.hpp"

namespace urtext::level {

/// A generation's counters and its flag for cancelling. For any thread.
class SharedCounters {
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

    Counters snapshot() const {
        const std::scoped_lock lock(mutex_);
        return counters_;
    }

    std::atomic<bool> is_cancelled = false;

private:
    mutable std::mutex mutex_;
    Counters counters_;
};

}  // namespace urtext::level
