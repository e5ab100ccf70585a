#include "level/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "core/jobs.hpp"

namespace urtext::level {

Scheduler::Scheduler(unsigned jobs) : most_workers_(thread_count(jobs) - 1) {}

bool Scheduler::has_workers() const {
    const std::scoped_lock lock(mutex_);
    return most_workers_ > 0;
}

void Scheduler::enqueue(Work& work, std::size_t rank) {
    std::unique_lock lock(mutex_);
    if (is_stopping_) return;
    queues_[rank].push_back(&work);
    changed_.notify_all();
    if (workers_.size() == most_workers_) return;
    try {
        workers_.emplace_back([this] { serve(); });
    } catch (const std::exception&) {
        most_workers_ = workers_.size();  // The threads that there are do the work.
    }
    // Linux often queues a new thread behind its maker, for longer than a warm load takes. A thread that is
    // woken gets an idle processor.
    if (workers_.size() == 1) changed_.wait(lock, [this] { return is_served_; });
}

Scheduler::Work* Scheduler::next(std::size_t rank_count) {
    for (std::deque<Work*>& queue : std::span(queues_).first(rank_count)) {
        for (; !queue.empty(); queue.pop_front()) {
            if (queue.front()->stage_ == Work::Stage::waiting) return queue.front();
        }
    }
    return nullptr;
}

void Scheduler::run(Work& work, std::unique_lock<std::mutex>& lock) {
    work.stage_ = Work::Stage::running;
    lock.unlock();
    work.run();
    lock.lock();
    work.stage_ = Work::Stage::done;
    changed_.notify_all();
}

void Scheduler::serve() {
    std::unique_lock lock(mutex_);
    is_served_ = true;
    changed_.notify_all();
    while (!is_stopping_) {
        if (Work* const work = next(queues_.size())) {
            run(*work, lock);
        } else {
            changed_.wait(lock);
        }
    }
}

void Scheduler::finish(Work& work) {
    std::unique_lock lock(mutex_);
    while (work.stage_ != Work::Stage::done) {
        if (Work* const chosen = work.stage_ == Work::Stage::waiting ? &work : next(spare_rank)) {
            run(*chosen, lock);
        } else {
            changed_.wait(lock);
        }
    }
}

bool Scheduler::withdraw(Work& work) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return work.stage_ != Work::Stage::running; });
    return std::exchange(work.stage_, Work::Stage::done) == Work::Stage::waiting;
}

bool Scheduler::is_done(const Work& work) const {
    const std::scoped_lock lock(mutex_);
    return work.stage_ == Work::Stage::done;
}

void Scheduler::stop() {
    std::vector<std::thread> workers;
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
        workers.swap(workers_);
        changed_.notify_all();
    }
    for (std::thread& worker : workers) worker.join();
}

}  // namespace urtext::level
