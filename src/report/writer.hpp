#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "report/json_writer.hpp"

namespace urtext {

/// Writes records of the form `KIND name=value name=value`, or each as a line of JSON.
class Report {
public:
    explicit Report(bool is_json = false) : is_json_(is_json) {}

    /// Starts a record. `subject`, if any, follows the kind without a name.
    Report& record(std::string_view kind, std::string_view subject = {});

    /// Unquoted, unless it has a space or another special character.
    Report& word(std::string_view name, std::string_view value);
    /// In quotes, or `<null>`.
    Report& text(std::string_view name, std::optional<std::string_view> value);
    /// One text with commas, or in JSON a list.
    Report& names(std::string_view name, const std::vector<std::string>& names);
    /// Any Value: text in quotes, numbers bare.
    Report& value(std::string_view name, const Value& value);
    /// Starts a field whose items follow one by one.
    Report& list(std::string_view name);
    Report& item(const Value& value);
    /// Ends a record whose numbers are doubles.
    Report& double_precision();
    /// `*`: the rest of the record is not known.
    Report& unknown_rest();

    /// A number, or a range of them between commas. A float has nine digits, which tell all floats apart.
    template <class T>
    Report& number(std::string_view name, const T& value) {
        if constexpr (std::ranges::range<T>) {
            list(name);
            add_items(value);
        } else {
            start_field(name);
            add_number(value);
        }
        return *this;
    }

    /// All lines, each with its line break.
    std::string finish() &&;

private:
    void end_record();
    void start_field(std::string_view name);
    void end_list();
    void start_item();
    void add_number(std::integral auto value) { add_integer(static_cast<std::int64_t>(value)); }
    void add_number(float value);
    void add_integer(std::int64_t value);
    void add_value(const Value& value);

    template <class T>
    void add_items(const T& items) {
        if constexpr (std::ranges::range<T>) {
            for (const auto& one : items) add_items(one);
        } else {
            start_item();
            add_number(items);
        }
    }

    bool is_json_;
    std::string text_;
    std::optional<JsonWriter> json_;  // Of the record under way.
    std::optional<bool> has_items_;   // Of the list under way.
};

}  // namespace urtext
