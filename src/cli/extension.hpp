#pragma once

#include <cctype>
#include <filesystem>
#include <string>

namespace urtext::cli {

/// In lower case, with its dot.
inline std::string extension_of(const std::filesystem::path& path) {
    std::string extension = path.extension();
    for (char& character : extension)
        character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
    return extension;
}

}  // namespace urtext::cli
