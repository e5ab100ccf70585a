#include "report/writer.hpp"

#include <fmt/format.h>

#include "report/non_finite.hpp"
#include "report/records.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

std::string in_quotes(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '"' || c == '\\') escaped += '\\';
        escaped += c;
    }
    return fmt::format("\"{}\"", printable(escaped));
}

std::string as_word(std::string_view text) {
    const bool is_plain =
        !text.empty() && text.find_first_of(" \"\\=*<") == std::string_view::npos && printable(text) == text;
    return is_plain ? std::string(text) : in_quotes(text);
}

}  // namespace

Report& Report::record(std::string_view kind, std::string_view subject) {
    if (!text_.empty()) text_ += '\n';
    text_ += kind;
    if (!subject.empty()) text_.append(" ").append(as_word(subject));
    return *this;
}

Report& Report::word(std::string_view name, std::string_view value) {
    start_field(name);
    text_ += as_word(value);
    return *this;
}

Report& Report::text(std::string_view name, std::optional<std::string_view> value) {
    start_field(name);
    text_ += value ? in_quotes(*value) : "<null>";
    return *this;
}

Report& Report::value(std::string_view name, const Value& value) {
    start_field(name);
    append(value);
    return *this;
}

Report& Report::further_value(const Value& value) {
    text_ += ',';
    append(value);
    return *this;
}

Report& Report::double_precision() {
    text_ += double_precision_field;
    return *this;
}

Report& Report::unknown_rest() {
    text_ += " *";
    return *this;
}

std::string Report::finish() && {
    if (!text_.empty()) text_ += '\n';
    return std::move(text_);
}

void Report::start_field(std::string_view name) {
    text_.append(" ").append(name).append("=");
}

void Report::append_integer(std::int64_t value) {
    text_ += fmt::format_int(value).c_str();
}

void Report::append(const Value& value) {
    std::visit(
        [&]<class T>(const T& content) {
            if constexpr (std::is_same_v<T, std::nullptr_t>) {
                text_ += "<null>";
            } else if constexpr (std::is_same_v<T, std::string>) {
                text_ += in_quotes(content);
            } else if constexpr (std::is_same_v<T, Record>) {
                text_ += in_quotes(to_json(content));
            } else if constexpr (std::is_same_v<T, bool>) {
                text_ += content ? "true" : "false";
            } else if constexpr (std::is_same_v<T, double>) {
                text_ += std::isfinite(content) ? fmt::format("{}", content) : non_finite_name(content);
            } else {
                append(content);
            }
        },
        value.variant());
}

void Report::append(float value) {
    if (std::isfinite(value)) {
        fmt::format_to(std::back_inserter(text_), "{:.9g}", value);
    } else {
        text_ += non_finite_name(static_cast<double>(value));
    }
}

}  // namespace urtext
