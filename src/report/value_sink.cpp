#include "report/value_sink.hpp"

#include <algorithm>

namespace urtext {

void ValueSink::add(const Value& value) {
    if (const auto* const record = std::get_if<Record>(&value.variant())) return add_record(*record);
    const auto* const list = std::get_if<List>(&value.variant());
    if (!list) return add_scalar(value);
    open(std::ranges::any_of(*list, is_nested) ? Shape::list : Shape::flat_list);
    for (const Value& item : *list) add(item);
    close();
}

void ValueSink::add_record(const Record& record) {
    open(Shape::record);
    add_fields(record);
    close();
}

void ValueSink::add_fields(const Record& fields) {
    for (const Field& field : fields) {
        name(field.name);
        add(field.value);
    }
}

}  // namespace urtext
