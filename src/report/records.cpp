#include "report/records.hpp"

#include <charconv>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "urtext/report/record.hpp"
#include "urtext/report/report.hpp"

namespace urtext {
namespace {

constexpr std::string_view blanks = " \t";

std::string without_quotes(std::string_view value) {
    if (!value.starts_with('"')) return std::string(value);
    std::string text;
    for (value = value.substr(1, value.size() - 2); !value.empty();) {
        const std::size_t size = std::min<std::size_t>(
            value.starts_with("\\x") ? 4 : 1 + (value.starts_with('\\') ? 1 : 0), value.size());
        auto byte = static_cast<unsigned char>(value[size - 1]);
        if (size == 4) std::from_chars(&value[2], &value[3] + 1, byte, 16);
        text += static_cast<char>(byte);
        value.remove_prefix(size);
    }
    return text;
}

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

Result<std::string> report_as_json(std::string_view report) {
    return guarded({}, [&] {
        std::string lines;
        for (Line line : split_records(report)) {
            Record record{{"record", take_field(line.text)}};
            for (std::string_view field = take_field(line.text); !field.empty() && field != "*";
                 field = take_field(line.text)) {
                const std::size_t equals = field.starts_with('"') ? std::string_view::npos : field.find('=');
                const std::string_view value = field.substr(equals + 1);
                record.push_back(
                    {equals == std::string_view::npos ? "subject" : std::string(field.substr(0, equals)),
                     value == "<null>" ? Value() : without_quotes(value)});
            }
            lines.append(to_json(record)).append("\n");
        }
        return lines;
    });
}

}  // namespace urtext
