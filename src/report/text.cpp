#include "urtext/core/text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "report/value_sink.hpp"

namespace urtext {
namespace {

struct ToText {
    template <class Scalar>
    std::string operator()(Scalar scalar) const {
        return fmt::format("{}", scalar);
    }

    std::string operator()(std::nullptr_t) const { return "-"; }

    std::string operator()(const std::string& text) const { return printable(text); }

    std::string operator()(const List& list) const {
        std::string text;
        for (const Value& item : list) text += (text.empty() ? "" : ", ") + nested(item);
        return text;
    }

    std::string operator()(const Record& record) const {
        std::string text;
        for (const Field& field : record) {
            text += (text.empty() ? "" : ", ") + printable(field.name) + ' ' + nested(field.value);
        }
        return text;
    }

    std::string nested(const Value& value) const {
        const std::string text = std::visit(*this, value.variant());
        return is_nested(value) ? '(' + text + ')' : text;
    }
};

}  // namespace

std::string value_text(const Value& value) {
    return ToText().nested(value);
}

std::string to_text(const Record& record) {
    constexpr std::size_t longest_list = 100;
    std::size_t width = 0;
    for (const Field& field : record) width = std::max(width, field.name.size());
    std::string text;
    for (const Field& field : record) {
        const std::string whole = std::visit(ToText(), field.value.variant());
        const auto* const list = std::get_if<List>(&field.value.variant());
        if (list == nullptr || whole.size() <= longest_list ||
            !std::holds_alternative<Record>(list->front().variant())) {
            text += fmt::format("{:<{}}  {}\n", printable(field.name), width, whole);
            continue;
        }
        for (const Value& item : *list)
            text += fmt::format("{:<{}}  {}\n", &item == list->data() ? printable(field.name) : "", width,
                                std::visit(ToText(), item.variant()));
    }
    return text;
}

}  // namespace urtext
