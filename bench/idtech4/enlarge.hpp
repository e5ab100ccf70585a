// Files ten times as large, made by repeating their bulk.
#pragma once

#include <string>

#include <fmt/format.h>

namespace urtext::bench {

constexpr int enlargement = 10;

inline std::string repeated(std::string_view text) {
    std::string all;
    for (int i = 0; i < enlargement; ++i) all += text;
    return all;
}

/// With all that follows the first `start` repeated.
inline std::string with_tail_repeated(const std::string& text, std::string_view start) {
    return text.substr(0, text.find(start)) + repeated(text.substr(text.find(start)));
}

inline std::string with_count_multiplied(std::string text, std::string_view keyword) {
    return text.insert(text.find_first_of("\r\n", text.find(keyword)), 1, '0');
}

inline std::string enlarged_mesh(const std::string& text) {
    return with_count_multiplied(with_tail_repeated(text, "mesh {"), "numMeshes");
}

inline std::string enlarged_anim(const std::string& text) {
    const std::size_t bounds = text.find('{', text.find("bounds")) + 1;
    const std::size_t after_bounds = text.find('}', bounds);
    const std::size_t frames = text.find("frame 0");
    std::string large = text.substr(0, bounds) + repeated(text.substr(bounds, after_bounds - bounds)) +
                        text.substr(after_bounds, frames - after_bounds);
    const std::string all = repeated(text.substr(frames));
    int number = 0;
    for (std::size_t open = all.find('{'); open != std::string::npos; open = all.find('{', open + 1))
        large += fmt::format("frame {} {}\n", number++, all.substr(open, all.find('}', open) + 1 - open));
    return with_count_multiplied(std::move(large), "numFrames");
}

}  // namespace urtext::bench
