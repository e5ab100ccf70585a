#include "core/jobs.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/failure.hpp"
#include "platform/platform.hpp"
#include "urtext/core/progress.hpp"

namespace urtext {

void cancel_call() {
    fail(ErrorCode::cancelled, {}, "the call was cancelled");
}

unsigned thread_count(unsigned jobs) {
    return jobs > 0 ? jobs : platform::processor_count();
}

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
    const std::size_t threads = count > 1 ? std::min<std::size_t>(thread_count(jobs), count) : 1;

    std::atomic<std::size_t> next = 0;
    std::mutex failure_lock;
    std::exception_ptr failure;
    std::size_t failed_item = count;
    const auto drain = [&] {
        for (std::size_t item = next++; item < count; item = next++) {
            try {
                work(item);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failure_lock);
                if (item < failed_item) {
                    failed_item = item;
                    failure = std::current_exception();
                }
            }
        }
    };
    std::vector<std::thread> helpers;
    while (helpers.size() + 1 < threads) {
        try {
            helpers.emplace_back(drain);
        } catch (const std::exception&) {
            break;  // The threads that did start do the work.
        }
    }
    drain();
    for (std::thread& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace urtext
