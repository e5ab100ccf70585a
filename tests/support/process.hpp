#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <sys/types.h>

namespace urtext::testing {

#ifndef _WIN32
/// Starts a program. `descriptors[i]` becomes its descriptor i.
pid_t spawn(const std::vector<std::string>& arguments, const std::vector<int>& descriptors);

/// The exit status, or 128 plus the signal that ended it.
int wait_for(pid_t process);
#endif

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

Outcome run_program(const std::vector<std::string>& arguments, std::string_view input = {});
Outcome run_urtext(std::vector<std::string> arguments, std::string_view input = {});

}  // namespace urtext::testing
