// Runs a command, then prints its wall time and peak memory as a line of JSON.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/measure.hpp"

int main(int /*count*/, char** arguments) {
    int status = 1;
    rusage usage{};
    const double seconds = urtext::bench::time_of(
        [&] {
            pid_t child = 0;
            if (posix_spawn(&child, arguments[1], nullptr, nullptr, arguments + 1, environ) == 0)
                wait4(child, &status, 0, &usage);
        },
        CLOCK_MONOTONIC);
    std::printf("{\"ms\": %f, \"mebibytes\": %f}\n", 1000 * seconds,
                static_cast<double>(usage.ru_maxrss) / 1024);
    return status == 0 ? 0 : 1;
}
