#pragma once

#include <cstdint>

namespace urtext::factorio {

enum class Op : std::uint32_t {
    // Arithmetic that the tuned kernels do on whole vectors.
    copy,
    negate,
    absolute,
    square_root,
    floor,
    ceiling,
    add,
    subtract,
    multiply,
    divide,
    least,
    greatest,
    less,
    less_or_equal,
    equal,
    unequal,
    clamp,
    select,
    // Arithmetic that is too rare to vectorise.
    sine,
    cosine,
    log2,
    bit_not,
    bit_and,
    bit_or,
    bit_xor,
    remainder,
    power,
    precise_power,
    arctangent,
    ridge,
    // Operators that the graph rewrites in terms of others.
    greater,
    greater_or_equal,
    modulo,
    // Constants.
    number,
    text,
    positions,
    // Constants of an open graph, which differ between seeds.
    seed_input,
    seed_term,
    // What depends on the batch.
    x,
    y,
    octave,
    voronoi,
    random_penalty,
    spot_noise,
    multisample,
};

constexpr bool is_vector_arithmetic(Op op) {
    return op <= Op::select;
}

constexpr bool is_comparison(Op op) {
    return op >= Op::less && op <= Op::unequal;
}

constexpr bool is_arithmetic(Op op) {
    return op <= Op::ridge;
}

/// The one meaning of each arithmetic operation, for folding and for the plain kernels. Operands that `op`
/// does not have are ignored.
float calculate(Op op, float a, float b, float c);

}  // namespace urtext::factorio
