#pragma once

#include <algorithm>

#include "support/binary.hpp"

namespace urtext::testing::samples {

constexpr std::string_view md5camera = R"(MD5Version 10
commandline "camera numJoints"
numFrames 3
frameRate 24
numCuts 1
cuts { 2 }
camera {
( 1 2 3 ) ( 0 0 0 ) 90
( 4 5 6 ) ( 0.5 -0.5 0.5 ) 54.5
( 7 8 9 ) ( 0 0 1 ) 30
})";

/// A .resources of Doom 3 BFG, from names and contents.
inline std::string resources(const std::vector<std::pair<std::string, std::string>>& files) {
    const auto word = [](std::size_t number) {
        std::string bytes;
        append(bytes, static_cast<std::uint32_t>(number));
        std::ranges::reverse(bytes);
        return bytes;
    };
    std::string contents;
    std::string table = word(files.size());
    for (const auto& [name, content] : files) {
        append(table, static_cast<std::uint32_t>(name.size()));
        table.append(name).append(word(12 + contents.size())).append(word(content.size()));
        contents += content;
    }
    return word(0xd000000d) + word(12 + contents.size()) + word(table.size()) + contents + table;
}

}  // namespace urtext::testing::samples
