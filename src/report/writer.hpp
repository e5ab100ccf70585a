#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "urtext/report/record.hpp"

namespace urtext {

/// Writes records of the form `KIND name=value name=value`.
class Report {
public:
    /// Starts a record. `subject`, if any, follows the kind without a name.
    Report& record(std::string_view kind, std::string_view subject = {});

    /// Unquoted, unless it has a space or another special character.
    Report& word(std::string_view name, std::string_view value);
    /// In quotes, or `<null>`.
    Report& text(std::string_view name, std::optional<std::string_view> value);
    /// Any Value: text in quotes, numbers bare.
    Report& value(std::string_view name, const Value& value);
    /// Appends a comma and one more value to the last field.
    Report& further_value(const Value& value);
    /// Ends a record whose numbers are doubles.
    Report& double_precision();
    /// `*`: the rest of the record is not known.
    Report& unknown_rest();

    /// A number, or a range of them between commas. A float has nine digits, which tell all floats apart.
    template <class T>
    Report& number(std::string_view name, const T& value) {
        start_field(name);
        append(value);
        return *this;
    }

    /// All lines, each with its line break.
    std::string finish() &&;

private:
    void start_field(std::string_view name);
    void append_integer(std::int64_t value);
    void append(float value);
    void append(const Value& value);
    void append(std::integral auto value) { append_integer(static_cast<std::int64_t>(value)); }
    void append(const std::ranges::range auto& values) {
        for (bool is_first = true; const auto& value : values) {
            if (!is_first) text_ += ',';
            is_first = false;
            append(value);
        }
    }

    std::string text_;
};

}  // namespace urtext
