// What the engines' languages of queries share: a query on each line, and a line for each answer. All here
// throws a Failure.
#pragma once

#include <functional>

#include "core/typed_text.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/report/record.hpp"

namespace urtext {

/// Hands out a line's fields in order, and names the one that is wrong.
class QueryFields {
public:
    /// What follows a # is left out.
    explicit QueryFields(const Line& line);

    /// For a blank line or a comment.
    bool is_empty() const { return words_.empty(); }
    /// The row whose `keyword` the line starts with, in any case.
    template <class Form, std::size_t Count>
    const Form& form_among(const std::array<Form, Count>& forms) const {
        std::array<std::string_view, Count> keywords;
        for (std::size_t i = 0; i < Count; ++i) keywords[i] = forms[i].keyword;
        return forms[place_of_keyword(keywords)];
    }

    /// Names the next fields, between spaces. They must be there.
    QueryFields& next(std::string_view names);
    /// The same, and no others may follow.
    QueryFields& last(std::string_view names);
    std::size_t left() const { return words_.size() - next_; }

    float number();
    Vec3 vector() { return {number(), number(), number()}; }
    Bounds box() { return {vector(), vector()}; }
    /// Signed, unsigned or hex.
    std::int32_t integer();
    std::int64_t within(std::int64_t least, std::int64_t most, std::string_view expected);
    std::int32_t index() { return static_cast<std::int32_t>(within(INT32_MIN, INT32_MAX, "an integer")); }
    bool flag() { return within(0, 1, "0 or 1") == 1; }
    std::string_view word() { return words_[next_++]; }
    /// Takes `start` off the next field, if there is one that starts so. A field of which nothing is left is
    /// passed.
    bool accept(std::string_view start);

private:
    std::size_t place_of_keyword(std::span<const std::string_view> keywords) const;
    template <class T>
    T take(std::optional<T> value, std::string_view expected);

    std::vector<std::string_view> words_;
    std::uint64_t line_;
    std::size_t next_ = 1;
    std::string_view names_;
    std::size_t first_named_ = 1;
};

/// As JSON, or as the values between spaces, with floats as "%.9g" prints them.
std::string answer_line(const Record& answer, bool json);

/// Appends the answers to `lines`, and stops at the first that fails. `answer(line, in_turn)` is first called
/// in parallel. It gives nothing for a line that depends on those before it, and is then asked again in turn.
void answer_lines(std::span<const Line> lines, unsigned jobs, std::string& answers,
                  const std::function<std::optional<std::string>(const Line& line, bool in_turn)>& answer);

}  // namespace urtext
