#include "report/json_tree.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/ascii.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

/// The library tells no position but that of an error, so its input counts the lines.
class CountingIterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    /// `line` is that of the last character that was taken.
    CountingIterator(const char* place, std::uint32_t& line) : place_(place), line_(&line) {}

    reference operator*() const { return *place_; }
    bool operator==(const CountingIterator& other) const { return place_ == other.place_; }

    CountingIterator& operator++() {
        if (last_ == '\n' || (last_ == '\r' && *place_ != '\n')) ++*line_;
        last_ = *place_++;
        return *this;
    }

private:
    const char* place_;
    std::uint32_t* line_;
    char last_ = 0;
};

}  // namespace

class JsonTree::Builder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit Builder(JsonTree& tree) : tree_(tree) {}

    bool null() override { return add(Kind::null, "null"); }
    bool boolean(bool value) override { return add(Kind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override {
        return add(Kind::number, fmt::format_int(value).c_str());
    }
    bool number_unsigned(std::uint64_t value) override {
        return add(Kind::number, fmt::format_int(value).c_str());
    }
    bool number_float(double /*value*/, const std::string& digits) override {
        // The library puts in the point of the process's locale.
        std::string plain = digits;
        std::ranges::replace_if(
            plain,
            [](char c) { return !is_digit(c) && std::string_view("+-eE").find(c) == std::string_view::npos; },
            '.');
        return add(Kind::number, plain);
    }
    bool string(std::string& text) override { return add(Kind::text, text); }
    bool key(std::string& text) override { return add(Kind::text, text); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*count*/) override { return open(Kind::record); }
    bool start_array(std::size_t /*count*/) override { return open(Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        std::string_view reason = error.what();
        if (const std::size_t start = reason.find(" - "); start != std::string_view::npos)
            reason.remove_prefix(start + 3);
        malformed(at_line(line), "this is not JSON: {}", reason.substr(0, 200));
    }

    std::uint32_t line = 1;

private:
    bool add(Kind kind, std::string_view text) {
        tree_.nodes_.push_back({kind, line, static_cast<std::uint32_t>(tree_.texts_.size()),
                                static_cast<std::uint32_t>(text.size())});
        tree_.texts_ += text;
        return true;
    }

    bool open(Kind kind) {
        open_.push_back(tree_.nodes_.size());
        return add(kind, {});
    }

    bool close() {
        tree_.nodes_[open_.back()].size = static_cast<std::uint32_t>(tree_.nodes_.size() - open_.back() - 1);
        open_.pop_back();
        return true;
    }

    JsonTree& tree_;
    std::vector<std::size_t> open_;
};

JsonTree::JsonTree(std::string_view json) {
    refuse_utf16(json);
    if (json.size() >= limits::buffered_bytes)
        fail(ErrorCode::limit, {}, "the JSON has {} bytes, and the limit is {}", json.size(),
             limits::buffered_bytes);
    Builder builder(*this);
    nlohmann::json::sax_parse(CountingIterator(std::to_address(json.begin()), builder.line),
                              CountingIterator(std::to_address(json.end()), builder.line), &builder,
                              nlohmann::json::input_format_t::json, true, true);
}

JsonValue JsonTree::root() const {
    return {*this, 0};
}

std::string_view JsonValue::spelling() const {
    return is(Kind::list) || is(Kind::record)
               ? std::string_view()
               : std::string_view(tree_->texts_).substr(node().start, node().size);
}

bool JsonValue::boolean() const {
    if (!is(Kind::boolean)) refuse("true or false");
    return spelling() == "true";
}

std::string_view JsonValue::text() const {
    if (!is(Kind::text)) refuse("a string");
    return spelling();
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
    const std::optional<std::int64_t> value = is(Kind::number) ? parse_integer(spelling()) : std::nullopt;
    if (!value || *value < least || *value > most)
        refuse(fmt::format("a whole number from {} to {}", least, most));
    return *value;
}

std::vector<JsonValue> JsonValue::items(std::string_view expected) const {
    if (!is(Kind::list)) refuse(expected);
    std::vector<JsonValue> all;
    for (std::size_t i = index_ + 1; i < end(); i = all.back().end()) all.emplace_back(*tree_, i);
    return all;
}

std::vector<std::pair<JsonValue, JsonValue>> JsonValue::entries(std::string_view expected) const {
    if (!is(Kind::record)) refuse(expected);
    std::vector<std::pair<JsonValue, JsonValue>> all;
    for (std::size_t i = index_ + 1; i < end(); i = all.back().second.end())
        all.emplace_back(JsonValue(*tree_, i), JsonValue(*tree_, i + 1));
    return all;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    for (std::size_t i = index_ + 1; is(Kind::record) && i < end(); i = JsonValue(*tree_, i + 1).end()) {
        if (JsonValue(*tree_, i).spelling() == key) return JsonValue(*tree_, i + 1);
    }
    return std::nullopt;
}

std::string JsonValue::path() const {
    std::string path;
    for (JsonValue outer = tree_->root(); outer.index_ < index_;) {
        const std::size_t key_nodes = outer.is(Kind::record) ? 1 : 0;
        JsonValue inner(*tree_, outer.index_ + 1 + key_nodes);
        std::size_t number = 0;
        for (; inner.end() <= index_; ++number) inner.index_ = inner.end() + key_nodes;
        const std::string_view key = JsonValue(*tree_, inner.index_ - 1).spelling();
        const bool is_word =
            !key.empty() && key.size() < 48 &&
            std::ranges::all_of(
                key,
                [](char c) { return to_lower(c) != to_upper(c) || is_digit(c) || c == '_' || c == '$'; });
        if (key_nodes == 0) path += fmt::format("[{}]", number);
        if (key_nodes == 1)
            path +=
                is_word ? fmt::format("{}{}", path.empty() ? "" : ".", key) : fmt::format("[{}]", quote(key));
        outer = inner;
    }
    return path;
}

void JsonValue::reject(std::string_view message, ErrorCode code) const {
    fail(code, at_line(node().line), "{}{}{}", path(), index_ == 0 ? "" : ": ", message);
}

void JsonValue::refuse(std::string_view expected) const {
    std::string found = is(Kind::text) ? quote(spelling()) : std::string(spelling().substr(0, 48));
    if (found.empty()) found = is(Kind::list) ? fmt::format("a list of {}", items().size()) : "an object";
    reject(fmt::format("found {}, expected {}", found, expected));
}

JsonKeys::JsonKeys(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t i = 0; i < names_.size(); ++i) numbers_.emplace(names_[i], i);
}

JsonRecord::JsonRecord(const JsonValue& value, const JsonKeys& keys)
    : whole(value), keys_(keys), values_(keys.names_.size()) {
    const auto listed = [&] {
        constexpr std::size_t most_shown = 24;
        std::vector<std::string_view> shown;
        std::ranges::copy_if(keys.names_, std::back_inserter(shown),
                             [](std::string_view name) { return !name.starts_with('$'); });
        return fmt::format("{}{}",
                           fmt::join(std::span(shown).first(std::min(shown.size(), most_shown)), ", "),
                           shown.size() > most_shown ? ", ..." : "");
    };
    if (!value.is(JsonTree::Kind::record)) value.refuse("an object with the keys " + listed());
    for (const auto& [key, item] : value.entries()) {
        const auto number = keys.numbers_.find(key.spelling());
        if (number == keys.numbers_.end()) key.reject("there is no such key; expected one of: " + listed());
        if (std::exchange(values_[number->second], item)) key.reject("the key stands twice");
    }
}

JsonValue JsonRecord::operator[](std::string_view key) const {
    const std::optional<JsonValue> value = find(key);
    if (!value) whole.reject(fmt::format("expected the key {}, which is missing", quote(key)));
    return *value;
}

}  // namespace urtext
