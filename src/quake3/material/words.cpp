#include "quake3/material/words.hpp"

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::quake3 {

std::string MaterialWords::keyword() {
    keyword_ = next().value_or("");
    if (keyword_.empty()) malformed(at_line(line()), "it has no closing brace; a keyword may have taken it");
    return lower_case(keyword_);
}

std::string MaterialWords::argument() {
    std::string word = lower_case(next_on_line().value_or(""));
    if (word.empty()) remark("lacks an argument");
    return word;
}

std::string_view MaterialWords::required_argument() {
    const std::string_view word = next_on_line().value_or("");
    if (word.empty() && rules.is_ids) malformed(at_line(line()), "{} lacks its argument", keyword_);
    return word;
}

std::string MaterialWords::image(std::string_view name) {
    return reading_.images.emplace_back(name);
}

bool MaterialWords::numbers(std::span<float> values) {
    for (float& value : values) {
        const std::string word = argument();
        if (word.empty()) return false;
        value = static_cast<float>(leading_double(word));
    }
    return true;
}

bool MaterialWords::vector(std::span<float> values) {
    const auto bracket = [&](std::string_view expected) {
        const bool is_there = next_on_line() == expected;
        if (!is_there) remark("needs brackets with spaces around them, as in ( 1 1 1 )");
        return is_there;
    };
    return bracket("(") && numbers(values.first(3)) && bracket(")");
}

Wave MaterialWords::wave_without_shape() {
    std::array<float, 4> values{};
    numbers(values);
    return {Wave::Shape::sine, values[0], values[1], values[2], values[3]};
}

std::optional<Wave> MaterialWords::wave() {
    using enum Wave::Shape;
    const std::string word = argument();
    if (word.empty()) return std::nullopt;
    const auto shape = choice<Wave::Shape>(word, {{"sin", sine},
                                                  {"square", square},
                                                  {"triangle", triangle},
                                                  {"sawtooth", sawtooth},
                                                  {"inversesawtooth", inverse_sawtooth},
                                                  {"noise", noise}});
    Wave read = wave_without_shape();
    read.shape = shape.value_or(sine);
    return read;
}

void MaterialWords::skip_words(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) next_on_line();
}

void MaterialWords::remark(std::string_view fault) {
    add(Warning{at_line(line()), fmt::format("{} {}", keyword_, fault), Code::flawed_definition});
}

void MaterialWords::remark_unknown(std::string_view word) {
    remark(fmt::format("does not know {}, so a default is used", quote(word)));
}

std::optional<Warning> MaterialWords::fault_of(const std::optional<Wave>& wave, bool takes_noise) const {
    if (wave && (takes_noise || wave->shape != Wave::Shape::noise)) return std::nullopt;
    return Warning{at_line(line()),
                   fmt::format("{} has {}, which stops the game when the material is drawn", keyword_,
                               wave ? "a wave of noise" : "a wave without a shape"),
                   Code::refused_definition};
}

void MaterialWords::add(const std::optional<Warning>& fault) {
    if (fault && rules.is_ids) reading_.remarks.push_back(*fault);
}

void MaterialWords::refuse(std::string_view fault, Code detail) {
    if (rules.is_ids) fail(ErrorCode::malformed, detail, at_line(line()), "{}", fault);
    if (!has_ended_line()) skip_line();
}

void MaterialWords::refuse_keyword(std::string_view where) {
    refuse(fmt::format("unknown keyword {}{}", quote(keyword_), where));
}

}  // namespace urtext::quake3
