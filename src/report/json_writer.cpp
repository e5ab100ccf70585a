#include <charconv>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/utf8.hpp"
#include "urtext/report/record.hpp"

namespace urtext {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
    template <class Scalar>
    Json operator()(Scalar scalar) const {
        return scalar;
    }

    // By way of its shortest text, or 0.1f would be written 0.10000000149011612.
    Json operator()(float number) const {
        const std::string shortest = fmt::format("{}", number);
        double widened = 0;
        std::from_chars(shortest.data(), shortest.data() + shortest.size(), widened);
        return widened;
    }

    Json operator()(const std::string& text) const { return to_utf8(text); }

    Json operator()(const List& list) const {
        Json array = Json::array();
        for (const Value& item : list) array.push_back(std::visit(*this, item.variant()));
        return array;
    }

    Json operator()(const Record& record) const {
        // Appended directly, since the library's own insertion searches all fields for each.
        Json::object_t fields;
        fields.reserve(record.size());
        for (const Field& field : record)
            fields.emplace_back(to_utf8(field.name), std::visit(*this, field.value.variant()));
        return fields;
    }
};

}  // namespace

std::string to_json(const Record& record) {
    constexpr bool ascii_only = true;
    return ToJson()(record).dump(-1, ' ', ascii_only);
}

std::string to_indented_json(const Record& record) {
    constexpr bool ascii_only = true;
    return ToJson()(record).dump(1, ' ', ascii_only) + '\n';
}

}  // namespace urtext
