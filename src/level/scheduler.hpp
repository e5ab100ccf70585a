#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "urtext/level/owner.hpp"

namespace urtext::level {

/// Runs work in order of priority, and within one in order of arrival. Threads start as work arrives.
class Scheduler {
public:
    /// It must outlive stop().
    class Work {
    public:
        virtual void run() noexcept = 0;

    protected:
        ~Work() = default;

    private:
        friend Scheduler;
        enum class Stage { waiting, running, done } stage_ = Stage::waiting;
    };

    /// `jobs` counts the threads that call finish() as one.
    explicit Scheduler(unsigned jobs);
    ~Scheduler() { stop(); }

    bool has_workers() const;

    void submit(Work& work, Priority priority) { enqueue(work, static_cast<std::size_t>(priority)); }
    /// For work that may never be needed. Only idle workers take it.
    void submit_spare(Work& work) { enqueue(work, spare_rank); }

    /// Runs it here if nobody has started it. Otherwise waits, and meanwhile runs other work.
    void finish(Work& work);
    /// True if nobody has started it, and then nobody will. Otherwise waits for it.
    bool withdraw(Work& work);
    bool is_done(const Work& work) const;

    /// Joins the workers. What is still waiting runs only if it is given to finish().
    void stop();

private:
    static constexpr std::size_t spare_rank = 3;

    void enqueue(Work& work, std::size_t rank);
    Work* next(std::size_t rank_count);
    void run(Work& work, std::unique_lock<std::mutex>& lock);
    void serve();

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::deque<Work*>, spare_rank + 1> queues_;
    std::vector<std::thread> workers_;
    std::size_t most_workers_;
    bool is_served_ = false;
    bool is_stopping_ = false;
};

}  // namespace urtext::level
