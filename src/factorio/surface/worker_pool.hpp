#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "core/jobs.hpp"
#include "urtext/factorio/surface.hpp"

namespace urtext::factorio {

class Generator;

inline unsigned worker_count(unsigned jobs) {
    return std::min(thread_count(jobs), 1024U);
}

/// A `Worker` for each thread, made of the generator when it is first needed and kept from one round to the
/// next.
template <class Worker>
class WorkerPool {
public:
    WorkerPool(const Generator& generator, unsigned jobs)
        : generator_(generator), workers_(worker_count(jobs)) {}

    /// Calls `work(worker, i)` for each i below `count`.
    void run(std::size_t count, const auto& work) {
        // A thread takes a run of neighbouring chunks, since they share spots and cache lines.
        constexpr std::size_t run_length = 8;
        const std::size_t threads = std::min(workers_.size(), (count + run_length - 1) / run_length);
        std::atomic<std::size_t> next = 0;
        parallel_for(threads, static_cast<unsigned>(threads), [&](std::size_t thread) {
            if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(generator_);
            for (std::size_t first = 0; (first = next.fetch_add(run_length)) < count;) {
                for (std::size_t i = first; i < std::min(first + run_length, count); ++i)
                    work(*workers_[thread], i);
            }
        });
    }

private:
    const Generator& generator_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

/// Counts the work that any number of threads have done, for a sink that outlives it.
class Tally {
public:
    Tally(const ProgressSink& sink, std::uint64_t total) : sink_(sink), total_(total) {}

    void add(std::uint64_t count = 1) {
        if (!sink_) return;
        const std::scoped_lock lock(mutex_);
        sink_(done_ += count, total_);
    }

private:
    const ProgressSink& sink_;
    std::uint64_t total_, done_ = 0;
    std::mutex mutex_;
};

}  // namespace urtext::factorio
