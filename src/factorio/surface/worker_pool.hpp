#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "core/tally.hpp"
#include "urtext/factorio/surface.hpp"

namespace urtext::factorio {

class Generator;

inline unsigned worker_count(unsigned jobs) {
    return std::min(thread_count(jobs), 1024U);
}

/// A `Worker` for each thread, made of the generator when it is first needed and kept from one round to the
/// next.
template <class Worker, class Maker = Generator>
class WorkerPool {
public:
    WorkerPool(const Maker& generator, unsigned jobs) : generator_(generator), workers_(worker_count(jobs)) {}

    /// Calls `work(worker, i)` for each i below `count`.
    void run(std::size_t count, const auto& work) {
        // A thread takes a run of neighbouring chunks, since they share spots and cache lines.
        constexpr std::size_t run_length = 8;
        const std::size_t threads = std::min(workers_.size(), (count + run_length - 1) / run_length);
        std::atomic<std::size_t> next = 0;
        parallel_for(threads, static_cast<unsigned>(threads), [&](std::size_t thread) {
            if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(generator_);
            try {
                for (std::size_t first = 0; (first = next.fetch_add(run_length)) < count;) {
                    for (std::size_t i = first; i < std::min(first + run_length, count); ++i)
                        work(*workers_[thread], i);
                }
            } catch (Failure& failure) {
                if (failure.error().code == ErrorCode::cancelled) next = count;
                throw;
            }
        });
    }

private:
    const Maker& generator_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace urtext::factorio
