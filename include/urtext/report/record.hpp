// What summaries are made of. These are plain values that own all that they hold, and any thread may print
// any of them.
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

    Value();
    template <class T>
        requires std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>
    Value(T scalar);
    Value(List list);
    Value(Record record);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    const Variant& variant() const& { return variant_; }
    Variant variant() &&;

private:
    Variant variant_;
};

struct Field {
    std::string name;
    Value value;
};

// Defined here, where Field is complete.
inline Value::Value() : variant_(nullptr) {}
inline Value::Value(List list) : variant_(std::move(list)) {}
inline Value::Value(Record record) : variant_(std::move(record)) {}

template <class T>
    requires std::is_arithmetic_v<T> || std::convertible_to<T, std::string_view>
Value::Value(T scalar) {
    if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
        variant_ = scalar;
    } else if constexpr (std::is_integral_v<T>) {
        variant_ = static_cast<std::int64_t>(scalar);
    } else {
        variant_ = std::string(std::move(scalar));
    }
}

template <class Range>
List to_list(const Range& items) {
    return List(std::begin(items), std::end(items));
}

/// One line of JSON, without a line break. A float has the fewest digits that read back to its bits. One
/// that is not finite is the string "Infinity", "-Infinity" or "NaN". Bytes that are not UTF-8 are read as
/// Latin-1, and control characters are escaped.
std::string to_json(const Record& record);
/// How JSON holds a byte that is not UTF-8.
enum class StrayBytes {
    latin1,      ///< Any reader takes that, but cannot tell it from the real character.
    surrogates,  ///< As U+DC80 to U+DCFF, from which the bytes can be had again.
};
std::string to_json(const Value& value, StrayBytes stray_bytes);
/// The same for a file: a line for each value, or for a list of numbers.
std::string to_indented_json(const Record& record);

/// For people: one aligned line for each field, or for each record of a long list, safe to print on a
/// terminal.
std::string to_text(const Record& record);
/// One value in the same way, with brackets around a list or a record.
std::string value_text(const Value& value);

}  // namespace urtext
