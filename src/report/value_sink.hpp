#pragma once

#include "urtext/report/record.hpp"

namespace urtext {

inline bool is_nested(const Value& value) {
    return std::holds_alternative<List>(value.variant()) || std::holds_alternative<Record>(value.variant());
}

/// Takes a tree of values piece by piece, so that a large one is never held. This class itself discards them.
class ValueSink {
public:
    enum class Shape {
        record,
        list,
        flat_list,  ///< One that holds no list and no record.
    };

    virtual ~ValueSink() = default;

    virtual void open(Shape /*shape*/) {}
    virtual void close() {}
    /// In a record, it comes before each value.
    virtual void name(std::string_view /*name*/) {}

    void add(const Value& value);
    void add_record(const Record& record);
    /// Adds fields to the record that is open.
    void add_fields(const Record& fields);

protected:
    virtual void add_scalar(const Value& /*scalar*/) {}
};

}  // namespace urtext
