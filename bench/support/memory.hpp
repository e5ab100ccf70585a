#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include <malloc.h>

namespace urtext::bench {

/// A field of /proc/self/status, such as "VmRSS:".
inline double status_mebibytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != field) word.clear();
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes / 1024;
}

/// The most memory that `work` adds to what the process holds now.
double peak_mebibytes_of(const auto& work) {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak.
    const double before = status_mebibytes("VmRSS:");
    work();
    return status_mebibytes("VmHWM:") - before;
}

}  // namespace urtext::bench
