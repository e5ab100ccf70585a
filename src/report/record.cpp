#include "urtext/report/record.hpp"

namespace urtext {

// Not the variant's own copy constructor, which in libstdc++ 12 crashes if a string or a vector throws.
Value::Value(const Value& other)
    : variant_(std::visit([](const auto& content) { return Variant(content); }, other.variant_)) {}

// Out of line: inlined, these would be a large part of all code that makes a record.
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value& Value::operator=(const Value& other) {
    return *this = Value(other);
}

Value::Variant Value::variant() && {
    return std::move(variant_);
}

}  // namespace urtext
