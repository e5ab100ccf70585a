#pragma once

#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <span>

namespace urtext::bench {

inline double seconds_on(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// By default the processor time of this thread, which other work on the machine disturbs least.
template <class Work>
double time_of(const Work& work, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    const double start = seconds_on(clock);
    work();
    return seconds_on(clock) - start;
}

inline double geometric_mean(std::span<const double> values) {
    double sum = 0;
    for (const double value : values) sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

/// A benchmark's closing line for one case: the peer's time over ours.
inline void print_ratio(const char* name, double ratio) {
    std::printf("ratio\t%s\t%.2f\n", name, ratio);
}

/// Runs a benchmark and gives its exit status.
inline int report_errors(void (*benchmark)()) {
    try {
        benchmark();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}

}  // namespace urtext::bench
