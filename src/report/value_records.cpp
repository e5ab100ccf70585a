#include "report/value_records.hpp"

#include <fmt/format.h>

namespace urtext {

void ValueRecords::open(Shape shape) {
    step_to_next_item();
    levels_.push_back({shape, path_.size()});
}

void ValueRecords::close() {
    const Level closed = levels_.back();
    levels_.pop_back();
    if (closed.shape != Shape::record && closed.items == 0) start_record().list("value");
    end_record();
}

void ValueRecords::name(std::string_view name) {
    path_.resize(levels_.back().path_size);
    path_.append(path_.empty() ? "" : ".").append(name);
}

void ValueRecords::add_scalar(const Value& scalar) {
    const bool is_in_flat_list = !levels_.empty() && levels_.back().shape == Shape::flat_list;
    step_to_next_item();
    if (is_in_flat_list && levels_.back().items++ == 0) start_record().list("value");
    is_in_flat_list ? report_.item(scalar) : start_record().value("value", scalar);
    has_doubles_ = has_doubles_ || std::holds_alternative<double>(scalar.variant());
    if (!is_in_flat_list) end_record();
}

void ValueRecords::step_to_next_item() {
    if (levels_.empty() || levels_.back().shape != Shape::list) return;
    path_.resize(levels_.back().path_size);
    path_ += fmt::format("[{}]", levels_.back().items++);
}

Report& ValueRecords::start_record() {
    return report_.record("VALUE").word("path", path_);
}

void ValueRecords::end_record() {
    if (std::exchange(has_doubles_, false)) report_.double_precision();
}

}  // namespace urtext
