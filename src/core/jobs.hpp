// The threads behind every `jobs` argument. They last for one call: the library keeps no pool.
#pragma once

#include <cstddef>
#include <functional>

namespace urtext {

/// `jobs`, or for 0 the number of processors that this process may use.
unsigned thread_count(unsigned jobs);

/// Calls `work(i)` once for each i below `count`, on up to `jobs` threads (0: one for each processor), the
/// caller's among them, and returns when all are done. If calls throw, no more are started and the exception
/// of the lowest i is thrown again, so that the number of jobs never changes the outcome.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace urtext
