#include "cli/batch.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>

#include "cli/console.hpp"
#include "core/jobs.hpp"

namespace urtext::cli {

void run_batch(std::string activity, std::size_t count, unsigned jobs,
               const std::function<Delivery(std::size_t)>& work) {
    const std::size_t most_ahead = std::size_t{4} * thread_count(jobs);
    std::mutex mutex;
    std::condition_variable moved_on;
    std::map<std::size_t, Delivery> waiting;
    std::size_t delivered = 0;
    bool has_failed = false;
    Progress progress(std::move(activity));
    if (count > 1) progress.show(0, count);

    const auto run_item = [&](std::size_t item) {
        std::unique_lock lock(mutex);
        moved_on.wait(lock, [&] { return has_failed || item < delivered + most_ahead; });
        if (has_failed) return;
        lock.unlock();
        Delivery made = work(item);
        lock.lock();
        waiting.emplace(item, std::move(made));
        // The next item is out of the map while it is delivered, which keeps other threads out of this loop.
        while (auto next = waiting.extract(delivered)) {
            lock.unlock();
            std::exchange(next.mapped(), {})();
            lock.lock();
            if (++delivered < count) progress.show(delivered, count);
            moved_on.notify_all();
        }
    };
    parallel_for(count, jobs, [&](std::size_t item) {
        try {
            run_item(item);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            has_failed = true;
            moved_on.notify_all();
            throw;
        }
    });
}

}  // namespace urtext::cli
