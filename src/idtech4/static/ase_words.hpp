#pragma once

#include <algorithm>
#include <string_view>

#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "idtech4/text/quick_numbers.hpp"
#include "urtext/core/geometry.hpp"

namespace urtext::idtech4 {

/// ASE's own tokens: whatever lies between white space, quotes or not.
class AseWords {
public:
    explicit AseWords(std::string_view text) : text_(text.substr(0, text.find('\0'))), rest_(text_) {}

    /// Empty at the end.
    std::string_view next() {
        return take_until([](char c) { return is_space(c); });
    }

    /// From the next word to the end of its line.
    std::string_view next_line() {
        return take_until([](char c) { return c == '\n' || c == '\r'; });
    }

    /// 0 if the word is no number, as for the engine.
    double next_double() { return leading_double(next()); }
    float next_float() { return static_cast<float>(next_double()); }
    std::int32_t next_integer() { return leading_integer(next()); }

    Vec3 next_vector() { return {next_float(), next_float(), next_float()}; }

    std::int32_t next_index(std::size_t count, std::string_view field) {
        const std::int32_t index = next_integer();
        if (index < 0 || static_cast<std::size_t>(index) >= count)
            malformed(place(), "{}: found {}, but {} are listed", field, index, count);
        return index;
    }

    /// Calls `visit` with each word up to the brace that closes the next opening one, or to the end.
    void read_block(const auto& visit) {
        std::size_t depth = 0;
        for (std::string_view word = next(); !word.empty(); word = next()) {
            if (word == "{") {
                ++depth;
            } else if (word != "}") {
                visit(word);
            } else if (depth == 0) {
                malformed(place(), "found a closing brace, expected an opening one");
            } else if (--depth == 0) {
                return;
            }
        }
        was_cut_ = true;
    }

    /// The same, for a block in which every entry starts with `keyword`.
    void read_list(std::string_view keyword, const auto& read_entry) {
        read_block([&](std::string_view word) {
            if (word != keyword) malformed(place(), "found {}, expected {}", quote(word), keyword);
            read_entry();
        });
    }

    /// Whether the text ended inside a block.
    bool was_cut() const { return was_cut_; }

    std::size_t offset() const { return text_.size() - rest_.size(); }
    Place place_of(std::size_t offset) const {
        return at_line(1 + std::ranges::count(text_.substr(0, offset), '\n'));
    }
    Place place() const { return place_of(offset()); }

private:
    std::string_view take_until(const auto& is_end) {
        const auto start = std::ranges::find_if_not(rest_, [](char c) { return is_space(c); });
        const auto end = std::find_if(start, rest_.end(), is_end);
        rest_ = {end, rest_.end()};
        return {start, end};
    }

    std::string_view text_;
    std::string_view rest_;
    bool was_cut_ = false;
};

}  // namespace urtext::idtech4
