#include "core/slashed_names.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace urtext {

std::string_view last_part_of(std::string_view name) {
    return name.substr(name.rfind('/') + 1);
}

std::string_view folders_of(std::string_view name) {
    return name.substr(0, name.rfind('/') + 1);
}

std::string_view stem_of(std::string_view name) {
    const std::string_view last = last_part_of(name);
    const std::size_t dot = last.rfind('.');
    return dot == 0 || last == ".." ? last : last.substr(0, dot);
}

std::string normal_name(std::string_view name) {
    if (name.empty()) return {};
    const bool is_rooted = name.starts_with('/');
    std::vector<std::string_view> kept;
    for (std::size_t start = 0; start < name.size();) {
        const std::string_view part = name.substr(start, name.find('/', start) - start);
        start += part.size() + 1;
        if (part.empty() || part == ".") continue;
        if (part == ".." && !kept.empty() && kept.back() != "..") {
            kept.pop_back();
        } else if (part != ".." || !is_rooted) {
            kept.push_back(part);
        }
    }
    if (kept.empty()) return is_rooted ? "/" : ".";
    const std::string_view last = last_part_of(name);
    const bool is_folder = (last.empty() || last == "." || last == "..") && kept.back() != "..";
    return fmt::format("{}{}{}", is_rooted ? "/" : "", fmt::join(kept, "/"), is_folder ? "/" : "");
}

}  // namespace urtext
