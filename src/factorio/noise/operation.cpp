#include "factorio/noise/operation.hpp"

#include <stdexcept>

#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {
namespace {

// With a NaN these give the second operand, as x86 does.
float lesser_of(float a, float b) {
    return a < b ? a : b;
}

float greater_of(float a, float b) {
    return a > b ? a : b;
}

float folded_between(float value, float low, float high) {
    if (value >= low && value <= high) return value;
    const float range = high - low;
    const float past = std::abs(std::fmod(value - low, 2 * range));
    return low + (past > range ? 2 * range - past : past);
}

}  // namespace

float calculate(Op op, float a, float b, float c) {
    switch (op) {
        case Op::copy: return a;
        case Op::negate: return -a;
        case Op::absolute: return std::abs(a);
        case Op::square_root: return std::sqrt(a);
        case Op::floor: return std::floor(a);
        case Op::ceiling: return std::ceil(a);
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        // The game's min is a clamp from -inf, which is what a NaN becomes.
        case Op::least: return lesser_of(greater_of(a, -HUGE_VALF), b);
        case Op::greatest: return greater_of(a, b);
        case Op::less: return static_cast<float>(a < b);
        case Op::less_or_equal: return static_cast<float>(a <= b);
        case Op::equal: return static_cast<float>(a == b);
        case Op::unequal: return static_cast<float>(a != b);
        case Op::clamp: return lesser_of(greater_of(a, b), c);
        case Op::select: return a > 0 ? b : c;
        case Op::sine: return f32(sine(a));
        case Op::cosine: return f32(cosine(a));
        case Op::log2: return f32(std::log2(f64(a)));
        case Op::bit_not: return static_cast<float>(~truncated(a));
        case Op::bit_and: return static_cast<float>(truncated(a) & truncated(b));
        case Op::bit_or: return static_cast<float>(truncated(a) | truncated(b));
        case Op::bit_xor: return static_cast<float>(truncated(a) ^ truncated(b));
        case Op::remainder: return std::fmod(a, b);
        case Op::power: return varying_power(a, b);
        case Op::precise_power: return f32(std::pow(f64(a), f64(b)));
        case Op::arctangent: return f32(std::atan2(f64(a), f64(b)));
        case Op::ridge: return folded_between(a, b, c);
        default: throw std::logic_error("not an arithmetic operation");
    }
}

}  // namespace urtext::factorio
