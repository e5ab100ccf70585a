// The arguments of a material's keywords. As in the engine, one that is missing or unknown leaves a default.
#pragma once

#include <span>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "quake3/tokens.hpp"
#include "urtext/quake3/material.hpp"

namespace urtext::quake3 {

template <class T>
using Choices = std::initializer_list<std::pair<std::string_view, T>>;

class MaterialWords : public Tokens {
public:
    using Tokens::Tokens;

    /// The line's next word, in lower case. Empty at the line's end.
    std::string argument() { return lower_case(next_on_line().value_or("")); }

    template <class T>
    std::optional<T> choice(Choices<T> choices) {
        return chosen(argument(), choices);
    }

    template <class T>
    static std::optional<T> chosen(std::string_view word, Choices<T> choices) {
        for (const auto& [spelling, meaning] : choices) {
            if (spelling == word) return meaning;
        }
        return std::nullopt;
    }

    /// False if the line ends first.
    bool numbers(std::span<float> values);
    bool number(float& value) { return numbers({&value, 1}); }
    /// Reads "( x y z )".
    bool vector(std::span<float> values) {
        return next_on_line() == "(" && numbers(values.first(3)) && next_on_line() == ")";
    }
    Wave wave();
    Wave wave_without_shape();
};

/// Reads a stage whose opening brace has just been read. Throws a Failure.
Stage read_stage(MaterialWords& words);

}  // namespace urtext::quake3
