#include "idtech4/declarations/evaluation.hpp"

#include <numbers>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/portable_math.hpp"
#include "core/unless_broken.hpp"
#include "idtech4/arithmetic.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/text/keys.hpp"

namespace urtext::idtech4 {
namespace {

std::array<Vec3, 2> matrix_of(TextureMove::Kind kind, float a, float b) {
    switch (kind) {
        case TextureMove::Kind::scroll: return {{{1, 0, a}, {0, 1, b}}};
        case TextureMove::Kind::scale: return {{{a, 0, 0}, {0, b, 0}}};
        case TextureMove::Kind::centre_scale: return {{{a, 0, (1 - a) / 2}, {0, b, (1 - b) / 2}}};
        case TextureMove::Kind::shear: return {{{1, a, -a / 2}, {b, 1, -b / 2}}};
        default: return {{{b, -a, (1 - b + a) / 2}, {a, b, (1 - a - b) / 2}}};
    }
}

StageValues values_of(const MaterialStage& stage, std::span<const float> terms) {
    const auto term_or = [&](std::int32_t term, float absent) { return term < 0 ? absent : terms[term]; };
    StageValues values{.is_active = term_or(stage.condition_term, 1) != 0,
                       .alpha_threshold = term_or(stage.threshold_term, stage.alpha_threshold)};
    for (std::size_t i = 0; i < 4; ++i) values.color[i] = term_or(stage.color_terms[i], 1);
    for (const TextureMove& move : stage.moves) {
        const auto [s, t] = matrix_of(move.kind, terms[move.terms[0]], terms[move.terms[1]]);
        for (Vec3& row : values.moved) row = s * row[0] + t * row[1] + Vec3{0, 0, row[2]};
    }
    // As in the engine, so that a long scroll keeps its precision.
    for (Vec3& row : values.moved) row[2] -= std::abs(row[2]) > 40 ? std::trunc(row[2]) : 0;
    return values;
}

}  // namespace

Parameters parameters_of(const Keys& keys) {
    Parameters parameters{1, 1, 1, 1};
    if (const auto color = keys.find("_color")) std::ranges::copy(vector_in(*color), parameters.begin());
    for (std::size_t i = 3; i < parameters.size(); ++i) {
        if (const auto value = keys.find(fmt::format("shaderParm{}", i)))
            parameters[i] = f32(leading_double(*value));
    }
    return parameters;
}

float result_of(Term::Kind kind, float left, float right) {
    switch (kind) {
        case Term::Kind::product: return left * right;
        case Term::Kind::quotient: return left / right;
        case Term::Kind::remainder:
            return truncated(right) == 0
                       ? 0
                       : static_cast<float>(std::int64_t{truncated(left)} % truncated(right));
        case Term::Kind::sum: return left + right;
        case Term::Kind::difference: return left - right;
        case Term::Kind::above: return static_cast<float>(left > right);
        case Term::Kind::from: return static_cast<float>(left >= right);
        case Term::Kind::below: return static_cast<float>(left < right);
        case Term::Kind::up_to: return static_cast<float>(left <= right);
        case Term::Kind::equal: return static_cast<float>(left == right);
        case Term::Kind::unequal: return static_cast<float>(left != right);
        case Term::Kind::both: return static_cast<float>(left != 0 && right != 0);
        case Term::Kind::either: return static_cast<float>(left != 0 || right != 0);
        case Term::Kind::least: return std::min(left, right);
        default: return std::max(left, right);
    }
}

Vec2 StageValues::moved_place(const Vec2& place) const {
    return {dot(moved[0], {place[0], place[1], 1}), dot(moved[1], {place[0], place[1], 1})};
}

Evaluator::Table Evaluator::read_table(const std::string& name) const {
    const auto read = [](Lexer& lexer) {
        Table table;
        lexer.expect('{', "table");
        while (!lexer.accept('{')) {
            const std::string word = lower_case(lexer.read_word("table's keyword"));
            table.snaps = table.snaps || word == "snap";
            table.clamps = table.clamps || word == "clamp";
        }
        do {
            table.values.push_back(lexer.read_float("table's value"));
        } while (lexer.accept(","));
        return table;
    };
    if (const Declaration* const declaration = declarations_.find(DeclarationType::table, name))
        return unless_broken(parse_body(*declaration, read)).value_or(Table());
    constexpr int steps = 256;
    Table wave;
    for (int i = 0; i < steps && (name == "sintable" || name == "costable"); ++i) {
        const double angle = 2 * std::numbers::pi * i / steps;
        wave.values.push_back(f32(name == "sintable" ? math::sin(angle) : math::cos(angle)));
    }
    return wave;
}

float Evaluator::look_up(const std::string& name, float place) {
    const auto [entry, is_new] = tables_.try_emplace(name);
    if (is_new) entry->second = read_table(name);
    const auto& [values, snaps, clamps] = entry->second;
    if (values.size() < 2 || !std::isfinite(place)) return 1;
    const auto count = static_cast<float>(values.size());
    const float index =
        clamps ? std::clamp(place, 0.0f, 1.0f) * (count - 1) : (place - std::floor(place)) * count;
    const auto first = static_cast<std::size_t>(index);
    const float share = snaps ? 0 : index - std::floor(index);
    return values[first % values.size()] * (1 - share) + values[(first + 1) % values.size()] * share;
}

std::vector<StageValues> Evaluator::values_at(const Material& material, const Parameters& parameters,
                                              double seconds) {
    std::vector<float> terms;
    terms.reserve(material.expressions.terms.size());
    for (const auto& [kind, at_rest, left, right] : material.expressions.terms) {
        switch (kind) {
            case Term::Kind::constant: terms.push_back(at_rest); break;
            case Term::Kind::time: terms.push_back(f32(std::clamp(seconds, -1e30, 1e30))); break;
            case Term::Kind::parameter: terms.push_back(parameters.at(left)); break;
            case Term::Kind::table:
                terms.push_back(look_up(material.expressions.tables[right], terms[left]));
                break;
            default: terms.push_back(result_of(kind, terms[left], terms[right]));
        }
    }
    std::vector<StageValues> values;
    values.reserve(material.stages.size());
    for (const MaterialStage& stage : material.stages) values.push_back(values_of(stage, terms));
    return values;
}

std::vector<StageValues> Evaluator::usual_values(const Material& material, const Parameters& parameters) {
    constexpr int samples = 16;
    std::vector<StageValues> usual = values_at(material, parameters, 0);
    if (std::ranges::count(material.expressions.terms, Term::Kind::time, &Term::kind) == 0) return usual;
    for (StageValues& stage : usual) stage.color = {};
    for (int sample = 0; sample < samples; ++sample) {
        // No usual period is a multiple of this step.
        const std::vector<StageValues> now =
            values_at(material, parameters, sample * (std::numbers::phi - 1));
        for (std::size_t i = 0; i < 4 * usual.size(); ++i)
            usual[i / 4].color[i % 4] += now[i / 4].color[i % 4] / samples;
    }
    return usual;
}

}  // namespace urtext::idtech4
