#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace urtext::cli {

/// What is left to do with an item's result, such as printing it.
using Delivery = std::function<void()>;

/// Calls `work(i)` for each i below `count` on up to `jobs` threads, and runs what each call gives in the
/// order of i, one at a time. Only a few results wait at once. Shows progress as `activity`.
void run_batch(std::string activity, std::size_t count, unsigned jobs,
               const std::function<Delivery(std::size_t)>& work);

}  // namespace urtext::cli
