#include "factorio/noise/ranges.hpp"

#include "factorio/noise/evaluator.hpp"

namespace urtext::factorio {
namespace {

ValueRange unsigned_if(bool is_unsigned, ValueRange range) {
    range.is_unsigned |= is_unsigned && !range.is_anything();
    return range;
}

ValueRange only(float value) {
    return unsigned_if(!std::signbit(value), range_between(value, value));
}

float magnitude_of(ValueRange range) {
    return std::max(-range.low, range.high);
}

bool holds_zero(ValueRange range) {
    return range.low <= 0 && range.high >= 0;
}

bool is_finite(ValueRange range) {
    return std::isfinite(magnitude_of(range));
}

ValueRange either(ValueRange a, ValueRange b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high), a.is_unsigned && b.is_unsigned};
}

ValueRange negated(ValueRange a) {
    return range_between(-a.high, -a.low);
}

ValueRange absolute(ValueRange a) {
    return a.is_anything() ? a
                           : ValueRange{std::max({a.low, -a.high, 0.0f}), std::abs(magnitude_of(a)), true};
}

ValueRange sum_of(ValueRange a, ValueRange b) {
    if (a.is_anything() || b.is_anything() || std::isnan(a.low + b.high) || std::isnan(a.high + b.low))
        return {};
    return unsigned_if(a.is_unsigned && b.is_unsigned, range_between(a.low + b.low, a.high + b.high));
}

ValueRange spanning(ValueRange a, ValueRange b, const auto& operation) {
    const auto [low, high] = std::minmax({operation(a.low, b.low), operation(a.low, b.high),
                                          operation(a.high, b.low), operation(a.high, b.high)});
    return unsigned_if(a.is_unsigned && b.is_unsigned, range_between(low, high));
}

ValueRange product_of(ValueRange a, ValueRange b) {
    if (a.is_anything() || b.is_anything() || (holds_zero(a) && !is_finite(b)) ||
        (holds_zero(b) && !is_finite(a)))
        return {};
    return spanning(a, b, std::multiplies());
}

ValueRange quotient_of(ValueRange a, ValueRange b) {
    if (a.is_anything() || holds_zero(b) || (!is_finite(a) && !is_finite(b))) return {};
    return spanning(a, b, std::divides());
}

// A NaN in `a` gives `b` or -inf, which are within these bounds. One in `b` stays.
ValueRange least_of(ValueRange a, ValueRange b) {
    if (b.is_anything()) return b;
    return {std::min(a.low, b.low), std::min(a.high, b.high), a.is_unsigned && b.is_unsigned};
}

ValueRange greatest_of(ValueRange a, ValueRange b) {
    if (b.is_anything()) return b;
    return unsigned_if(b.is_unsigned, range_between(std::max(a.low, b.low), std::max(a.high, b.high)));
}

ValueRange comparison_of(Op op, ValueRange a, ValueRange b) {
    if (a.is_anything() || b.is_anything()) return {0, 1, true};
    if (op == Op::less || op == Op::less_or_equal)
        return {calculate(op, a.high, b.low, 0), calculate(op, a.low, b.high, 0), true};
    if (a.high < b.low || b.high < a.low) return only(op == Op::unequal ? 1 : 0);
    return {0, 1, true};
}

ValueRange selection_of(ValueRange condition, ValueRange if_true, ValueRange if_false) {
    if (condition.low > 0) return if_true;
    return condition.high <= 0 ? if_false : either(if_true, if_false);
}

ValueRange power_of(ValueRange base, ValueRange exponent) {
    const float e = exponent.low;
    const bool is_fitted = e == exponent.high && e != std::trunc(e) && e != 0.5f;
    if (!is_fitted || !base.is_unsigned || !is_finite(base)) return {};
    // An end of the range may be -0 although no value is.
    const ValueRange power =
        product_of(exponent, range_between(fast_log2(std::abs(base.low)) - power_wobble,
                                           fast_log2(std::abs(base.high)) + power_wobble));
    if (!(power.high < 127)) return {};
    return range_between(fast_exp2(power.low) * (1 - power_wobble),
                         fast_exp2(power.high) * (1 + power_wobble));
}

ValueRange arithmetic_range(Op op, ValueRange a, ValueRange b, ValueRange c) {
    switch (op) {
        case Op::copy: return a;
        case Op::negate: return negated(a);
        case Op::absolute: return absolute(a);
        case Op::square_root:
        case Op::floor:
        case Op::ceiling:
            return unsigned_if(a.is_unsigned,
                               range_between(calculate(op, a.low, 0, 0), calculate(op, a.high, 0, 0)));
        case Op::add: return sum_of(a, b);
        case Op::subtract: return sum_of(a, negated(b));
        case Op::multiply: return product_of(a, b);
        case Op::divide: return quotient_of(a, b);
        case Op::least: return least_of(a, b);
        case Op::greatest: return greatest_of(a, b);
        case Op::clamp: return least_of(greatest_of(a, b), c);
        case Op::select: return selection_of(a, b, c);
        case Op::power: return power_of(a, b);
        default: return is_comparison(op) ? comparison_of(op, a, b) : ValueRange();
    }
}

ValueRange noise_range(const NoiseLayer& layer, ValueRange x, ValueRange y) {
    // Within these, a position in the noise is finite however a kernel scales and shifts it.
    constexpr float large = 0x1p40f;
    const auto is_moderate = [](float value) { return std::abs(value) < large; };
    const std::array factors{magnitude_of(x), magnitude_of(y),   layer.offset_x,
                             layer.offset_y,  layer.input_scale, 1 / layer.input_scale};
    if (!std::ranges::all_of(factors, is_moderate)) return {};
    return product_of({-highest_basis_noise, highest_basis_noise}, only(layer.amplitude));
}

// Only a source above 0 is changed.
ValueRange penalty_range(const Penalty& penalty, ValueRange source) {
    if (source.high <= 0) return source;
    if (!std::isfinite(penalty.amplitude)) return {};
    const ValueRange positive{std::max(source.low, 0.0f), source.high};
    return either(source, sum_of(positive, either(only(0), only(-penalty.amplitude))));
}

}  // namespace

ValueRange range_between(float low, float high) {
    return low <= high ? ValueRange{low, high, low > 0} : ValueRange();
}

void RangeFinder::run(ValueRange x, ValueRange y, Evaluator* evaluator) {
    constants_.clear();
    for (const auto& lanes : program_.constants) constants_.push_back(only(lanes[0]));
    if (evaluator == nullptr) {
        for (const Program::Term& term : program_.terms) constants_[term.constant] = {};
    }
    const auto range_of = [&](const Instruction& instruction) -> ValueRange {
        const auto operand = [&](std::size_t i) {
            const Operand& place = instruction.operands[i];
            return (place.is_constant ? constants_ : registers_)[place.index];
        };
        const ValueRange a = operand(0);
        const ValueRange b = operand(1);
        const ValueRange c = operand(2);
        if (instruction.op == Op::multiply && instruction.operands[0] == instruction.operands[1])
            return product_of(absolute(a), absolute(a));
        switch (instruction.op) {
            case Op::x: return x;
            case Op::y: return y;
            case Op::octave: return sum_of(c, noise_range(program_.layers[instruction.detail], a, b));
            case Op::random_penalty: return penalty_range(program_.penalties[instruction.detail], c);
            case Op::spot_noise:
                return range_between(
                    program_.spots[instruction.detail].rule.basement,
                    evaluator ? evaluator->spots(instruction.detail).highest_in(a, b) : HUGE_VALF);
            default: return arithmetic_range(instruction.op, a, b, c);
        }
    };
    for (const Instruction& instruction : program_.instructions)
        registers_[instruction.target] = range_of(instruction);
}

}  // namespace urtext::factorio
