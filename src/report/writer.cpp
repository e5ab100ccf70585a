#include "report/writer.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    end_record();
    if (is_json_) {
        json_.emplace().open(ValueSink::Shape::record);
        word("record", kind);
        return subject.empty() ? *this : word("subject", subject);
    }
    text_ += kind;
    if (!subject.empty()) text_.append(" ").append(as_word(subject));
    return *this;
}

Report& Report::word(std::string_view name, std::string_view value) {
    if (is_json_) return text(name, value);
    start_field(name);
    text_ += as_word(value);
    return *this;
}

Report& Report::text(std::string_view name, std::optional<std::string_view> value) {
    start_field(name);
    add_value(value ? Value(*value) : Value());
    return *this;
}

Report& Report::names(std::string_view name, const std::vector<std::string>& names) {
    return is_json_ ? value(name, to_list(names)) : text(name, fmt::to_string(fmt::join(names, ",")));
}

Report& Report::value(std::string_view name, const Value& value) {
    start_field(name);
    add_value(value);
    return *this;
}

Report& Report::list(std::string_view name) {
    start_field(name);
    has_items_ = false;
    if (is_json_) json_->open(ValueSink::Shape::flat_list);
    return *this;
}

Report& Report::item(const Value& value) {
    start_item();
    add_value(value);
    return *this;
}

Report& Report::double_precision() {
    if (is_json_) return word("precision", "double");
    text_ += double_precision_field;
    return *this;
}

Report& Report::unknown_rest() {
    if (!is_json_) text_ += " *";
    return *this;
}

std::string Report::finish() && {
    end_record();
    return std::move(text_);
}

void Report::end_record() {
    end_list();
    if (json_) {
        json_->close();
        text_ += std::move(*json_).finish();
    }
    if (!text_.empty()) text_ += '\n';
}

void Report::end_list() {
    if (std::exchange(has_items_, std::nullopt).has_value() && is_json_) json_->close();
}

void Report::start_field(std::string_view name) {
    end_list();
    if (is_json_) return json_->name(name);
    text_.append(" ").append(name).append("=");
}

void Report::start_item() {
    if (std::exchange(*has_items_, true) && !is_json_) text_ += ',';
}

void Report::add_integer(std::int64_t value) {
    if (is_json_) return json_->add(value);
    text_ += fmt::format_int(value).c_str();
}

void Report::add_number(float value) {
    if (is_json_) return json_->add(value);
    if (std::isfinite(value)) {
        fmt::format_to(std::back_inserter(text_), "{:.9g}", value);
    } else {
        text_ += non_finite_name(static_cast<double>(value));
    }
}

void Report::add_value(const Value& value) {
    if (is_json_) return json_->add(value);
    std::visit(
        [&]<class T>(const T& content) {
            if constexpr (std::is_same_v<T, std::nullptr_t>) {
                text_ += "<null>";
            } else if constexpr (std::is_same_v<T, std::string>) {
                text_ += in_quotes(content);
            } else if constexpr (std::is_same_v<T, Record>) {
                text_ += in_quotes(to_json(content));
            } else if constexpr (std::is_same_v<T, List>) {
                for (const Value& one : content) {
                    if (&one != content.data()) text_ += ',';
                    add_value(one);
                }
            } else if constexpr (std::is_same_v<T, bool>) {
                text_ += content ? "true" : "false";
            } else if constexpr (std::is_same_v<T, double>) {
                text_ += std::isfinite(content) ? fmt::format("{}", content) : non_finite_name(content);
            } else {
                add_number(content);
            }
        },
        value.variant());
}

}  // namespace urtext
