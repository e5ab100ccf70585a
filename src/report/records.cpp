#include "report/records.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"

namespace urtext {
namespace {

constexpr std::string_view blanks = " \t";

}  // namespace

std::string_view take_field(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
    std::size_t end = 0;
    for (bool is_quoted = false;
         end < rest.size() && (is_quoted || blanks.find(rest[end]) == std::string_view::npos); ++end) {
        if (rest[end] == '"') is_quoted = !is_quoted;
        if (rest[end] == '\\' && is_quoted && end + 1 < rest.size()) ++end;
    }
    const std::string_view field = rest.substr(0, end);
    rest.remove_prefix(end);
    return field;
}

std::vector<Line> split_records(std::string_view report) {
    std::vector<Line> records = split_lines(report, 1, SIZE_MAX);
    std::erase_if(records, [](Line line) {
        const std::string_view kind = take_field(line.text);
        if (!std::ranges::all_of(kind,
                                 [](char c) { return (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_'; }))
            malformed(at_line(line.number),
                      "found {}, expected the kind of a record in capitals, such as MODEL", quote(kind));
        return kind.empty();
    });
    return records;
}

}  // namespace urtext
