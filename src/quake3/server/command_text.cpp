#include "quake3/server/command_text.hpp"

#include <algorithm>

#include "core/ascii.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t longest_command = 1023;

std::size_t command_length(std::string_view text) {
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view rest = text.substr(i);
        if (rest[0] == '"') quoted = !quoted;
        if (rest[0] == '\n' || rest[0] == '\r' || (!quoted && rest[0] == ';')) return i;
        if (!quoted && rest.starts_with("//")) return std::min(text.find_first_of("\r\n", i), text.size());
        if (!quoted && rest.starts_with("/*"))
            return std::min(std::min(text.find("*/", i + 1), text.size()) + 1, text.size());
    }
    return text.size();
}

bool ends_word(std::string_view rest) {
    return rest.empty() || static_cast<signed char>(rest[0]) <= ' ' || rest[0] == '"' ||
           rest.starts_with("//") || rest.starts_with("/*");
}

/// `set` is what stands between the brackets of `[a-z_]`.
bool is_in_set(std::string_view set, char letter) {
    const auto rank = [](char c) { return static_cast<signed char>(to_upper(c)); };  // As on x86.
    while (!set.empty()) {
        const bool is_range = set.size() > 2 && set[1] == '-';
        if (rank(letter) >= rank(set[0]) && rank(letter) <= rank(set[is_range ? 2 : 0])) return true;
        set.remove_prefix(is_range ? 3 : 1);
    }
    return false;
}

}  // namespace

std::string take_command(std::string& text) {
    const std::size_t length = std::min(command_length(text), longest_command);
    std::string command = text.substr(0, length);
    text.erase(0, length + 1);
    return command;
}

std::vector<std::string> split_command(std::string_view command) {
    std::vector<std::string> words;
    std::string_view rest = command.substr(0, command.find('\0'));
    while (!rest.empty() && !rest.starts_with("//")) {
        std::size_t used = 0;
        if (rest.starts_with("/*")) {
            used = std::min(rest.find("*/", 1), rest.size()) + 2;
        } else if (rest[0] == '"') {
            used = words.emplace_back(rest.substr(1, rest.find('"', 1) - 1)).size() + 2;
        } else {
            while (!ends_word(rest.substr(used))) ++used;
            if (used > 0) words.emplace_back(rest.substr(0, used));
        }
        rest.remove_prefix(std::clamp<std::size_t>(used, 1, rest.size()));
    }
    return words;
}

std::string word_at(const std::vector<std::string>& words, std::size_t index) {
    return index < words.size() ? words[index] : "";
}

std::string joined_from(const std::vector<std::string>& words, std::size_t index) {
    std::string joined = word_at(words, index);
    while (++index < words.size()) joined += ' ' + words[index];
    return joined;
}

std::string with_default_extension(const std::string& name, std::string_view extension) {
    const std::size_t last = name.find_last_of("./");
    return last != std::string::npos && name[last] == '.' ? name : name + std::string(extension);
}

bool matches_console_filter(std::string_view filter, std::string_view name) {
    while (!filter.empty()) {
        std::size_t of_filter = 1;
        std::size_t of_name = 1;
        if (filter[0] == '*') {
            const std::string_view text = filter.substr(1, filter.find_first_of("*?", 1) - 1);
            const auto found = std::ranges::search(name, text, {}, to_upper, to_upper);
            if (found.size() != text.size()) return false;
            of_filter += text.size();
            of_name = static_cast<std::size_t>(found.end() - name.begin());
        } else if (filter[0] == '[') {
            const std::string_view set = filter.substr(1, filter.find(']') - 1);
            if (name.empty() || !is_in_set(set, name[0])) return false;
            of_filter += set.size() + 1;
        } else if (filter[0] != '?' && !starts_without_case(name, filter.substr(0, 1))) {
            return false;
        }
        filter.remove_prefix(std::min(of_filter, filter.size()));
        name.remove_prefix(std::min(of_name, name.size()));
    }
    return true;
}

}  // namespace urtext::quake3
