#include "manual/page.hpp"

#include <cctype>
#include <span>
#include <sstream>
#include <stdexcept>

namespace urtext::testing {
namespace {

constexpr std::string_view ellipsis = "...";

std::vector<std::string> lines_in(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::vector<std::string> lines_with_single_spaces(const std::string& text) {
    std::vector<std::string> lines = lines_in(text);
    for (std::string& line : lines) {
        std::istringstream words(line);
        line.clear();
        for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
    }
    return lines;
}

bool line_matches(std::string_view shown, std::string_view printed) {
    const std::size_t gap = shown.find(ellipsis);
    if (gap == std::string_view::npos) return shown == printed;
    if (!printed.starts_with(shown.substr(0, gap))) return false;
    for (std::size_t end = gap; end <= printed.size(); ++end) {
        if (line_matches(shown.substr(gap + ellipsis.size()), printed.substr(end))) return true;
    }
    return false;
}

bool lines_match(std::span<const std::string> shown, std::span<const std::string> printed) {
    if (shown.empty()) return printed.empty();
    if (shown[0] != ellipsis) {
        return !printed.empty() && line_matches(shown[0], printed[0]) &&
               lines_match(shown.subspan(1), printed.subspan(1));
    }
    for (std::size_t skipped = 0; skipped <= printed.size(); ++skipped) {
        if (lines_match(shown.subspan(1), printed.subspan(skipped))) return true;
    }
    return false;
}

std::string anchor_of(std::string_view heading) {
    std::string anchor;
    for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
        if (letter == ' ' || letter == '-') anchor += '-';
        if (letter == '_' || std::isalnum(letter) != 0) anchor += static_cast<char>(std::tolower(letter));
    }
    return anchor;
}

void add_links(const std::string& line, std::vector<std::string>& links) {
    for (std::size_t at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2))
        links.push_back(line.substr(at + 2, line.find(')', at) - at - 2));
}

[[noreturn]] void refuse_line(int line, const std::string& reason) {
    throw std::runtime_error("line " + std::to_string(line) + ": " + reason);
}

}  // namespace

std::string Block::file_name() const {
    std::istringstream first_line(text.substr(0, text.find('\n')));
    std::string comment;
    std::string name;
    std::string more;
    first_line >> comment >> name >> more;
    const bool is_named =
        (comment == "//" || comment == "#") && name.find('.') != std::string::npos && more.empty();
    return is_named ? name : "";
}

std::vector<ShownCommand> Block::commands() const {
    std::vector<ShownCommand> found;
    if (language != "console") return found;
    for (int number = line; const std::string& row : lines_in(text)) {
        if (row.starts_with("$ ")) {
            found.push_back({number, row.substr(2)});
        } else if (found.empty()) {
            refuse_line(number, "a console block must start with a command");
        } else if (found.back().text.ends_with('\\')) {
            found.back().text += '\n' + row;
        } else {
            found.back().output += row + '\n';
        }
        ++number;
    }
    return found;
}

Page parse_page(const std::string& markdown) {
    Page page;
    bool is_in_block = false;
    bool follows_blank_line = false;
    for (int number = 1; const std::string& line : lines_in(markdown)) {
        if (line.starts_with("```")) {
            is_in_block = !is_in_block;
            if (is_in_block) page.blocks.push_back({number + 1, line.substr(3)});
        } else if (is_in_block) {
            page.blocks.back().text += line + '\n';
        } else if (follows_blank_line && line.starts_with("    ")) {
            refuse_line(number, "code must stand between fences");
        } else {
            if (line.starts_with('#')) page.anchors.push_back(anchor_of(line));
            add_links(line, page.links);
        }
        follows_blank_line = line.empty();
        ++number;
    }
    if (is_in_block) refuse_line(page.blocks.back().line, "the block is not closed");
    return page;
}

bool output_matches(const std::string& shown, const std::string& printed) {
    return lines_match(lines_with_single_spaces(shown), lines_with_single_spaces(printed));
}

}  // namespace urtext::testing
