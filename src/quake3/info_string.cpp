#include "quake3/info_string.hpp"

#include <utility>

#include "core/ascii.hpp"

namespace urtext::quake3 {

InfoPairs::InfoPairs(std::string_view info) : rest_(info.substr(0, info.find('\0'))) {
    if (rest_.starts_with('\\')) rest_.remove_prefix(1);
}

bool InfoPairs::next() {
    const std::size_t key_end = rest_.find('\\');
    if (key_end == std::string_view::npos) return false;
    key = rest_.substr(0, key_end);
    rest_.remove_prefix(key_end + 1);
    value = rest_.substr(0, rest_.find('\\'));
    rest_.remove_prefix(std::min(value.size() + 1, rest_.size()));
    return true;
}

std::optional<std::string_view> info_value(std::string_view info, std::string_view key) {
    for (InfoPairs pairs(info); pairs.next();) {
        if (equal_without_case(pairs.key, key)) return pairs.value;
    }
    return std::nullopt;
}

std::string with_info_value(std::string_view info, std::string_view key, std::string_view value) {
    std::string changed;
    const auto add = [&](std::string_view name, std::string_view text) {
        changed.append("\\").append(name).append("\\").append(text);
    };
    for (InfoPairs pairs(info); pairs.next();) {
        if (!equal_without_case(pairs.key, key)) {
            add(pairs.key, pairs.value);
        } else if (!value.empty()) {
            add(key, std::exchange(value, {}));
        }
    }
    if (!value.empty()) add(key, value);
    return changed;
}

}  // namespace urtext::quake3
