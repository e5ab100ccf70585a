// The arguments of a material's keywords. As in the engine, one that is missing or unknown leaves a default.
#pragma once

#include <span>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "quake3/material/reading.hpp"
#include "quake3/tokens.hpp"

namespace urtext::quake3 {

template <class T>
using Choices = std::initializer_list<std::pair<std::string_view, T>>;

/// The functions that refuse the material throw a Failure.
class MaterialWords : public Tokens {
public:
    MaterialWords(std::string_view body, const DialectRules& dialect, MaterialReading& reading)
        : Tokens(body, breaks_in_scripts(dialect)), rules(dialect), reading_(reading) {}

    /// The next word, on any line, in lower case.
    std::string keyword();
    /// The line's next word, in lower case. Empty, with a remark, at the line's end.
    std::string argument();
    /// As it is spelled. The material is refused without it.
    std::string_view required_argument();
    /// The name of an image that the material is refused without.
    std::string image(std::string_view name);

    template <class T>
    std::optional<T> choice(Choices<T> choices) {
        return choice(argument(), choices);
    }

    template <class T>
    std::optional<T> choice(std::string_view word, Choices<T> choices) {
        const std::optional<T> meaning = chosen(word, choices);
        if (!meaning && !word.empty()) remark_unknown(word);
        return meaning;
    }

    template <class T>
    static std::optional<T> chosen(std::string_view word, Choices<T> choices) {
        for (const auto& [spelling, meaning] : choices) {
            if (spelling == word) return meaning;
        }
        return std::nullopt;
    }

    /// False, with a remark, if the line ends first.
    bool numbers(std::span<float> values);
    bool number(float& value) { return numbers({&value, 1}); }
    /// Reads "( x y z )".
    bool vector(std::span<float> values);
    /// Empty if the line ends before its shape.
    std::optional<Wave> wave();
    Wave wave_without_shape();
    /// Passes over so many words, which may be absent.
    void skip_words(std::size_t count);

    /// What the engine warns of, and goes on past. It is about the last keyword.
    void remark(std::string_view fault);
    void remark_unknown(std::string_view word);
    /// The fault that a wave is for the engine when it draws it, if any. Only rgbGen `takes_noise`.
    std::optional<Warning> fault_of(const std::optional<Wave>& wave, bool takes_noise = false) const;
    void add(const std::optional<Warning>& fault);
    /// id's engines refuse the material, and the others pass over the line.
    void refuse(std::string_view fault, Code detail = Code::none);
    void refuse_keyword(std::string_view where);

    const DialectRules& rules;

private:
    MaterialReading& reading_;
    std::string_view keyword_;
};

/// Reads a stage whose opening brace has just been read. Empty if it draws nothing. Throws a Failure.
std::optional<Stage> read_stage(MaterialWords& words);

}  // namespace urtext::quake3
