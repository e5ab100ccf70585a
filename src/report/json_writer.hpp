#pragma once

#include "report/value_sink.hpp"

namespace urtext {

/// Writes one value as JSON, by the rules of to_json() and to_indented_json().
class JsonWriter : public ValueSink {
public:
    enum class Layout {
        one_line,
        indented,
        editable,  ///< Indented further, and with text of any language as it is.
    };

    explicit JsonWriter(Layout layout = Layout::one_line, StrayBytes stray_bytes = StrayBytes::latin1)
        : layout_(layout), stray_bytes_(stray_bytes) {}

    void open(Shape shape) override;
    void close() override;
    void name(std::string_view name) override;

    /// Opens a record that stays on one line, with all that it holds.
    void open_short_record();

    std::size_t size() const { return text_.size(); }
    /// Indented text ends with a line break.
    std::string finish() &&;

private:
    enum class Last { opening, name, number_in_list, other };

    void add_scalar(const Value& scalar) override;
    void start_item(bool is_number);
    void break_line();
    void append_text(std::string_view text);

    Layout layout_;
    StrayBytes stray_bytes_;
    std::string text_;
    std::string closers_;          ///< The closing bracket of each open list and record.
    std::size_t short_depth_ = 0;  ///< Of the outermost short record, or 0.
    Last last_ = Last::name;
};

}  // namespace urtext
