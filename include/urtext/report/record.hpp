#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace urtext {

class Value;
struct Field;

/// Named values, in a fixed order.
using Record = std::vector<Field>;
using List = std::vector<Value>;

/// What JSON can hold. Text is bytes, in no known encoding.
class Value {
public:
    using Variant =
        std::variant<std::nullptr_t, bool, std::int64_t, float, double, std::string, List, Record>;

    Value() = default;
    Value(bool truth) : variant_(truth) {}
    template <std::integral Integer>
    Value(Integer number) : variant_(static_cast<std::int64_t>(number)) {}
    Value(float number) : variant_(number) {}
    Value(double number) : variant_(number) {}
    Value(std::string text) : variant_(std::move(text)) {}
    Value(std::string_view text) : variant_(std::string(text)) {}
    Value(const char* text) : variant_(std::string(text)) {}
    Value(List list);
    Value(Record record);

    const Variant& variant() const { return variant_; }

private:
    Variant variant_;
};

struct Field {
    std::string name;
    Value value;
};

inline Value::Value(List list) : variant_(std::move(list)) {}
inline Value::Value(Record record) : variant_(std::move(record)) {}

template <class Range>
List to_list(const Range& items) {
    return List(std::begin(items), std::end(items));
}

/// One line of JSON, without a line break. A float has the fewest digits that read back to its bits, and is
/// null if it is not finite. Bytes that are not UTF-8 are read as Latin-1, and control characters are
/// escaped.
std::string to_json(const Record& record);

/// For people: one aligned line for each field, safe to print on a terminal.
std::string to_text(const Record& record);

}  // namespace urtext
