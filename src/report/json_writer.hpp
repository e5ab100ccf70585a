#pragma once

#include "report/value_sink.hpp"

namespace urtext {

/// Writes one value as JSON, by the rules of to_json() and to_indented_json().
class JsonWriter : public ValueSink {
public:
    enum class Layout { one_line, indented };

    explicit JsonWriter(Layout layout = Layout::one_line, StrayBytes stray_bytes = StrayBytes::latin1)
        : is_indented_(layout == Layout::indented), stray_bytes_(stray_bytes) {}

    void open(Shape shape) override;
    void close() override;
    void name(std::string_view name) override;

    /// Indented text ends with a line break.
    std::string finish() &&;

private:
    enum class Last { opening, name, number_in_list, other };

    void add_scalar(const Value& scalar) override;
    void start_item(bool is_number);
    void break_line();

    bool is_indented_;
    StrayBytes stray_bytes_;
    std::string text_;
    std::string closers_;  ///< The closing bracket of each open list and record.
    Last last_ = Last::name;
};

}  // namespace urtext
