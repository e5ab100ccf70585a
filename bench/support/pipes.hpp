// How a benchmark talks to its module inside a peer: over two pipes, in turns.
#pragma once

#include <cmath>
#include <cstdint>

#include <unistd.h>

#include "support/measure.hpp"

namespace urtext::bench {

constexpr int request_descriptor = 3;
constexpr int reply_descriptor = 4;

/// With read or write. False if the other side has gone.
template <class Transfer, class T>
bool transfer_all(Transfer transfer, int descriptor, T* items, std::size_t count = 1) {
    auto* bytes = reinterpret_cast<char*>(items);
    for (std::size_t left = count * sizeof(T); left > 0;) {
        const ssize_t done = transfer(descriptor, bytes, left);
        if (done <= 0) return false;
        bytes += done;
        left -= static_cast<std::size_t>(done);
    }
    return true;
}

/// One turn of either side: the best of a few passes, of which the first warms the caches.
template <class Pass>
double best_of_turn(const Pass& pass) {
    double best = time_of(pass);
    for (int i = 0; i < 2; ++i) best = std::fmin(best, time_of(pass));
    return best;
}

}  // namespace urtext::bench
