#include "urtext/core/keys.hpp"

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "urtext/core/text.hpp"

namespace urtext {

std::optional<std::string_view> Keys::find(std::string_view key) const& {
    for (const auto& [name, value] : pairs) {
        if (equal_without_case(name, key)) return value;
    }
    return std::nullopt;
}

std::optional<Vec3> Keys::find_vector(std::string_view key) const {
    const std::vector<std::string_view> words = split_words(find(key).value_or(""));
    Vec3 vector{};
    if (words.size() != vector.size()) return std::nullopt;
    for (std::size_t axis = 0; axis < vector.size(); ++axis) {
        const auto number = parse_float(words[axis]);
        if (!number) return std::nullopt;
        vector[axis] = *number;
    }
    return vector;
}

bool Keys::is_set(std::string_view key) const {
    return leading_integer(find(key).value_or("")) != 0;
}

}  // namespace urtext
