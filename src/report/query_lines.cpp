#include "report/query_lines.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/ranges.h>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

void append_words(const Value& value, std::string& line) {
    if (const auto* list = std::get_if<List>(&value.variant())) {
        for (const Value& item : *list) append_words(item, line);
        return;
    }
    if (const auto* record = std::get_if<Record>(&value.variant())) {
        for (const Field& field : *record) append_words(field.value, line);
        return;
    }
    if (!line.empty()) line += ' ';
    if (const auto* number = std::get_if<float>(&value.variant())) {
        std::array<char, 24> digits{};
        line.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *number,
                                                 std::chars_format::general, 9)
                                       .ptr);
    } else if (const auto* integer = std::get_if<std::int64_t>(&value.variant())) {
        line += std::to_string(*integer);
    } else if (const auto* truth = std::get_if<bool>(&value.variant())) {
        line += *truth ? '1' : '0';
    } else if (const auto* text = std::get_if<std::string>(&value.variant())) {
        for (const char c : printable(*text))
            line += c == ' ' ? std::string_view("\\x20") : std::string_view(&c, 1);
    } else {
        line += '-';
    }
}

std::size_t count_names(std::string_view names) {
    return names.empty() ? 0 : std::ranges::count(names, ' ') + 1;
}

}  // namespace

QueryFields::QueryFields(const Line& line)
    : words_(split_words(line.text.substr(0, line.text.find('#')))), line_(line.number) {}

std::size_t QueryFields::place_of_keyword(std::span<const std::string_view> keywords) const {
    const auto found = std::ranges::find_if(
        keywords, [&](std::string_view keyword) { return equal_without_case(keyword, words_[0]); });
    if (found == keywords.end())
        malformed(at_line(line_), "found {}, expected one of: {}", quote(words_[0]),
                  fmt::join(keywords, ", "));
    return found - keywords.begin();
}

QueryFields& QueryFields::next(std::string_view names) {
    if (left() < count_names(names))
        malformed(at_line(line_), "{}: the line ends before {}", words_[0], split_words(names)[left()]);
    names_ = names;
    first_named_ = next_;
    return *this;
}

QueryFields& QueryFields::last(std::string_view names) {
    if (left() != count_names(names))
        malformed(at_line(line_), "{}: found {} fields, expected {}{}{}", words_[0], words_.size() - 1,
                  next_ - 1 + count_names(names), next_ == 1 ? ": " : "", next_ == 1 ? names : "");
    return next(names);
}

template <class T>
T QueryFields::take(std::optional<T> value, std::string_view expected) {
    if (!value)
        malformed(at_line(line_), "{} {}: found {}, expected {}", words_[0],
                  split_words(names_)[next_ - first_named_], quote(words_[next_]), expected);
    ++next_;
    return *value;
}

float QueryFields::number() {
    return take(parse_float(words_[next_]), "a finite number");
}

std::int32_t QueryFields::integer() {
    return take(parse_word(words_[next_]), "a 32-bit integer");
}

std::int64_t QueryFields::within(std::int64_t least, std::int64_t most, std::string_view expected) {
    const auto value = parse_integer(words_[next_]);
    return take(value && *value >= least && *value <= most ? value : std::nullopt, expected);
}

bool QueryFields::accept(std::string_view start) {
    if (left() == 0 || !starts_without_case(words_[next_], start)) return false;
    words_[next_].remove_prefix(start.size());
    next_ += words_[next_].empty() ? 1 : 0;
    return true;
}

std::string answer_line(const Record& answer, bool json) {
    if (json) return to_json(answer) + '\n';
    std::string line;
    for (const Field& field : answer) append_words(field.value, line);
    return line + '\n';
}

void answer_lines(std::span<const Line> lines, unsigned jobs, std::string& answers,
                  const std::function<std::optional<std::string>(const Line& line, bool in_turn)>& answer) {
    const auto attempt = [&](const Line& line, bool in_turn) {
        Result<std::optional<std::string>> made = guarded({}, [&] { return answer(line, in_turn); });
        if (!made) made.error().place.line = line.number;
        return made;
    };
    constexpr std::size_t chunk = 128;
    std::vector<Result<std::optional<std::string>>> early(lines.size());
    parallel_for((lines.size() + chunk - 1) / chunk, jobs, [&](std::size_t number) {
        for (std::size_t i = number * chunk; i < std::min(lines.size(), (number + 1) * chunk); ++i)
            early[i] = attempt(lines[i], false);
    });
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::optional<std::string> made = unwrap(std::move(early[i]));
        answers += made ? *made : *unwrap(attempt(lines[i], true));
    }
}

}  // namespace urtext
