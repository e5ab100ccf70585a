#include "quake3/server/command_text.hpp"

#include <algorithm>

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

}  // namespace urtext::quake3
