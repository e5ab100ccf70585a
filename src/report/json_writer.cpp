// nlohmann/json writes only from a tree, which takes many times the memory of its text, and whose destructor
// allocates and so ends the process when memory has run out.
#include "report/json_writer.hpp"

#include <fmt/format.h>

#include "core/utf8.hpp"
#include "report/non_finite.hpp"

namespace urtext {
namespace {

void append_escaped(std::string& json, std::uint32_t character) {
    constexpr std::string_view with_letter = "\"\\\b\f\n\r\t";
    constexpr std::string_view letters = "\"\\bfnrt";
    if (character > 0xffff) {
        append_escaped(json, 0xd800 + ((character - 0x10000) >> 10));
        append_escaped(json, 0xdc00 + (character & 0x3ff));
    } else if (const std::size_t place = with_letter.find(static_cast<char>(character));
               character < 0x80 && place != std::string_view::npos) {
        json.append({'\\', letters[place]});
    } else {
        json += fmt::format("\\u{:04x}", character);
    }
}

void append_string(std::string& json, std::string_view text, StrayBytes stray_bytes = StrayBytes::latin1,
                   bool keeps_utf8 = false) {
    json += '"';
    while (!text.empty()) {
        if (const char c = text[0]; c >= ' ' && c <= '~' && c != '"' && c != '\\') {
            json += c;
            text.remove_prefix(1);
        } else {
            const std::string_view before = text;
            const char32_t character = take_character(text);
            const bool is_stray = character >= 0x80 && text.size() + 1 == before.size();
            // Editors hide or mend the separators of lines and the byte-order mark.
            if (keeps_utf8 && !is_stray && character > 0xa0 && character != 0x2028 && character != 0x2029 &&
                character != 0xfeff) {
                json += before.substr(0, before.size() - text.size());
                continue;
            }
            append_escaped(
                json, is_stray && stray_bytes == StrayBytes::surrogates ? 0xdc00 + character : character);
        }
    }
    json += '"';
}

void append_real(std::string& json, std::floating_point auto number) {
    if (const std::string_view name = non_finite_name(static_cast<double>(number)); !name.empty())
        return append_string(json, name);
    const std::size_t start = json.size();
    fmt::format_to(std::back_inserter(json), "{}", number);
    // Readers that tell integers from floats would otherwise lose the sign of -0.
    if (json.find_first_of(".e", start) == std::string::npos) json += ".0";
}

std::string json_of(const Record& record, JsonWriter::Layout layout) {
    JsonWriter writer(layout);
    writer.add_record(record);
    return std::move(writer).finish();
}

}  // namespace

void JsonWriter::open(Shape shape) {
    start_item(false);
    text_ += shape == Shape::record ? '{' : '[';
    closers_ += shape == Shape::record ? '}' : ']';
    last_ = Last::opening;
}

void JsonWriter::open_short_record() {
    open(Shape::record);
    if (short_depth_ == 0) short_depth_ = closers_.size();
}

void JsonWriter::close() {
    const char closer = closers_.back();
    closers_.pop_back();
    if (last_ == Last::other) break_line();
    if (closers_.size() < short_depth_) short_depth_ = 0;
    text_ += closer;
    last_ = Last::other;
}

void JsonWriter::name(std::string_view name) {
    start_item(false);
    append_text(name);
    text_ += layout_ == Layout::one_line ? ":" : ": ";
    last_ = Last::name;
}

std::string JsonWriter::finish() && {
    break_line();
    return std::move(text_);
}

void JsonWriter::add_scalar(const Value& scalar) {
    const auto* const integer = std::get_if<std::int64_t>(&scalar.variant());
    const auto* const single = std::get_if<float>(&scalar.variant());
    const auto* const real = std::get_if<double>(&scalar.variant());
    start_item(integer != nullptr || single != nullptr || real != nullptr);
    if (integer) {
        text_ += fmt::format_int(*integer).c_str();
    } else if (single) {
        append_real(text_, *single);
    } else if (real) {
        append_real(text_, *real);
    } else if (const auto* const text = std::get_if<std::string>(&scalar.variant())) {
        append_text(*text);
    } else if (const auto* const flag = std::get_if<bool>(&scalar.variant())) {
        text_ += *flag ? "true" : "false";
    } else {
        text_ += "null";
    }
}

void JsonWriter::start_item(bool is_number) {
    const bool stays_in_line = is_number && (last_ == Last::opening || last_ == Last::number_in_list);
    if (last_ != Last::opening && last_ != Last::name)
        text_ += layout_ == Layout::editable && (stays_in_line || short_depth_ > 0) ? ", " : ",";
    if (!stays_in_line && last_ != Last::name) break_line();
    last_ = stays_in_line ? Last::number_in_list : Last::other;
}

void JsonWriter::break_line() {
    if (layout_ != Layout::one_line && short_depth_ == 0)
        text_.append("\n").append(closers_.size() * (layout_ == Layout::editable ? 2 : 1), ' ');
}

void JsonWriter::append_text(std::string_view text) {
    append_string(text_, text, stray_bytes_, layout_ == Layout::editable);
}

std::string to_json(const Record& record) {
    return json_of(record, JsonWriter::Layout::one_line);
}

std::string to_json(const Value& value, StrayBytes stray_bytes) {
    JsonWriter writer(JsonWriter::Layout::one_line, stray_bytes);
    writer.add(value);
    return std::move(writer).finish();
}

std::string to_indented_json(const Record& record) {
    return json_of(record, JsonWriter::Layout::indented);
}

}  // namespace urtext
