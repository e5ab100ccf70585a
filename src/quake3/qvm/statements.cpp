#include "quake3/qvm/statements.hpp"

#include "core/failure.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

std::size_t quoted_length(std::string_view text, std::uint64_t line) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"') return i + 1;
        if (text[i] == '\\') ++i;
    }
    malformed(at_line(line), "a string has no closing quote");
}

}  // namespace

std::vector<Statement> split_statements(const Line& line) {
    std::vector<Statement> statements(1);
    for (std::string_view rest = line.text; !rest.empty() && rest[0] != '#';) {
        const std::string_view word =
            rest.substr(0, rest[0] == '"' ? quoted_length(rest, line.number) : rest.find_first_of(" \t,;#"));
        if (!word.empty()) statements.back().push_back(word);
        if (rest[0] == ';') statements.emplace_back();
        rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return statements;
}

std::string unquote(std::string_view word, std::uint64_t line) {
    if (!word.starts_with('"'))
        malformed(at_line(line), "found {}, expected a string in double quotes", quote(word));
    std::string bytes;
    for (std::size_t i = 1; i + 1 < word.size(); ++i) {
        if (word[i] != '\\') {
            bytes += word[i];
            continue;
        }
        const std::string_view escape = word.substr(++i, 3);
        const std::size_t simple = std::string_view("nt\"\\").find(escape[0]);
        if (simple != std::string_view::npos) {
            bytes += "\n\t\"\\"[simple];
        } else if (const auto code = parse_integer(fmt::format("0{}", escape)); code && escape[0] == 'x') {
            bytes += static_cast<char>(*code);
            i += 2;
        } else {
            malformed(at_line(line), R"(found the escape \{}, expected \n, \t, \xNN, \" or \\)", escape[0]);
        }
    }
    return bytes;
}

}  // namespace urtext::quake3
