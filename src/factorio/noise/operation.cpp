#include "factorio/noise/operation.hpp"

#include <stdexcept>

#include "core/portable_math.hpp"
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
        case Op::square_root: return with_x86_nan(std::sqrt(a), a);
        case Op::floor: return std::floor(a);
        case Op::ceiling: return std::ceil(a);
        case Op::add: return with_x86_nan(a + b, a, b);
        case Op::subtract: return with_x86_nan(a - b, a, b);
        case Op::multiply: return with_x86_nan(a * b, a, b);
        case Op::divide: return with_x86_nan(a / b, a, b);
        // The game's min is a clamp from -inf, which is what a NaN becomes.
        case Op::least: return lesser_of(greater_of(a, -HUGE_VALF), b);
        case Op::greatest: return greater_of(a, b);
        case Op::less: return static_cast<float>(a < b);
        case Op::less_or_equal: return static_cast<float>(a <= b);
        case Op::equal: return static_cast<float>(a == b);
        case Op::unequal: return static_cast<float>(a != b);
        case Op::clamp: return lesser_of(greater_of(a, b), c);
        case Op::select: return a > 0 ? b : c;
        case Op::sine: return f32(sine(f64(a)));
        case Op::cosine: return f32(cosine(f64(a)));
        case Op::log2: return math::log2(a);
        case Op::bit_not: return static_cast<float>(~truncate_to_int(a));
        case Op::bit_and: return static_cast<float>(truncate_to_int(a) & truncate_to_int(b));
        case Op::bit_or: return static_cast<float>(truncate_to_int(a) | truncate_to_int(b));
        case Op::bit_xor: return static_cast<float>(truncate_to_int(a) ^ truncate_to_int(b));
        case Op::remainder: return with_x86_nan(std::fmod(a, b), a, b);
        case Op::power: return with_x86_nan(varying_power(a, b), a, b);
        case Op::precise_power: return math::pow(a, b);
        case Op::arctangent: return math::atan2(a, b);
        case Op::ridge: return folded_between(a, b, c);
        default: throw std::logic_error("not an arithmetic operation");
    }
}

}  // namespace urtext::factorio
