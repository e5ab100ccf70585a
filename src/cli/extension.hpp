#pragma once

#include "cli/run_files.hpp"

namespace urtext::cli {

/// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& path) {
    return without_case(path.extension());
}

}  // namespace urtext::cli
