#pragma once

#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {

/// The words are between spaces; an underscore pair stands for a space within one.
inline Outcome factorio(const std::string& words, std::string_view input = {}) {
    std::vector<std::string> arguments = split("factorio " + words, ' ');
    for (std::string& argument : arguments) {
        for (std::size_t at = 0; (at = argument.find("__")) != std::string::npos;)
            argument.replace(at, 2, " ");
    }
    return run_urtext(arguments, input);
}

}  // namespace urtext::testing
