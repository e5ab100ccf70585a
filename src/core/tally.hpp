#pragma once

#include <mutex>

#include "urtext/core/progress.hpp"

namespace urtext {

/// Counts the work that any number of threads have done, for a sink that outlives it.
class Tally {
public:
    Tally(const ProgressSink& sink, std::uint64_t total) : sink_(sink), total_(total) {}

    void add(std::uint64_t count = 1) {
        if (!sink_) return;
        const std::scoped_lock lock(mutex_);
        sink_(done_ += count, total_);
    }

    /// For a part of the work that is counted otherwise: each of its reports repeats the latest count.
    ProgressSink repeater() {
        if (!sink_) return {};
        return [this](std::uint64_t /*done*/, std::uint64_t /*total*/) { add(0); };
    }

private:
    const ProgressSink& sink_;
    std::uint64_t total_, done_ = 0;
    std::mutex mutex_;
};

}  // namespace urtext
