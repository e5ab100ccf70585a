#include "factorio/noise/graph.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "factorio/noise/arithmetic.hpp"

namespace urtext::factorio {

std::uint32_t low_word(double value) {
    return std::abs(value) < 0x1p63 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(value))
                                    : 0x80000000;
}

double fold(Op op, double a, double b, double c) {
    switch (op) {
        case Op::bit_not: return static_cast<std::int32_t>(~low_word(a));
        case Op::bit_and: return static_cast<std::int32_t>(low_word(a) & low_word(b));
        case Op::bit_or: return static_cast<std::int32_t>(low_word(a) | low_word(b));
        case Op::bit_xor: return static_cast<std::int32_t>(low_word(a) ^ low_word(b));
        case Op::select: return f32(a) > 0 ? b : c;
        case Op::power: return fold(Op::precise_power, a, b, c);
        default: return f64(calculate(op, f32(a), f32(b), f32(c)));
    }
}

Graph::Graph(Seeding seeding) : seeding_(seeding) {
    number(0);
    add(Op::x, {});
    add(Op::y, {});
}

NodeId Graph::add(Op op, std::array<NodeId, 3> operands, std::uint64_t detail) {
    if (nodes_.size() >= limits::expression_operations)
        fail(ErrorCode::limit, {}, "the expression has more than {} operations",
             limits::expression_operations);
    return nodes_.add({op, operands, detail});
}

NodeId Graph::number(double value) {
    return add(Op::number, {}, std::bit_cast<std::uint64_t>(value));
}

NodeId Graph::seed_input(std::size_t index, double value) {
    return seeding_ == Seeding::open ? add(Op::seed_input, {}, index) : number(value);
}

NodeId Graph::text(const std::string& value) {
    const auto [entry, is_new] = text_indices_.try_emplace(value, static_cast<std::uint32_t>(texts_.size()));
    if (is_new) texts_.push_back(&entry->first);
    return add(Op::text, {}, entry->second);
}

NodeId Graph::positions(std::uint32_t list) {
    return add(Op::positions, {}, list);
}

NodeId Graph::add_octave(NodeId at_x, NodeId at_y, NodeId sum, const Octave& octave) {
    // Without its term the position could be a bare variable, which takes another kernel.
    for (const NodeId at : {at_x, at_y}) {
        if (nodes_[at].op == Op::subtract) assume_not(nodes_[at].operands[1], {0.0f});
    }
    return add(Op::octave, {at_x, at_y, sum}, octaves_.add(octave));
}

NodeId Graph::voronoi(NodeId at_x, NodeId at_y, const Voronoi& rule) {
    return add(Op::voronoi, {at_x, at_y, zero}, voronois_.add(rule));
}

NodeId Graph::penalty(NodeId at_x, NodeId at_y, NodeId source, const Penalty& penalty) {
    return add(Op::random_penalty, {at_x, at_y, source}, penalties_.add(penalty));
}

NodeId Graph::spots(NodeId at_x, NodeId at_y, const SpotRule& rule) {
    return add(Op::spot_noise, {at_x, at_y, zero}, spot_rules_.add(rule));
}

NodeId Graph::multisample(const Multisample& sample) {
    return is_constant(sample.expression) ? sample.expression
                                          : add(Op::multisample, {}, multisamples_.add(sample));
}

NodeId Graph::apply(Op op, NodeId a, NodeId b, NodeId c) {
    if (op == Op::greater) return apply(Op::less, b, a);
    if (op == Op::greater_or_equal) return apply(Op::less_or_equal, b, a);
    if (op == Op::modulo)
        return apply(Op::subtract, a, apply(Op::multiply, apply(Op::floor, apply(Op::divide, a, b)), b));
    if (is_number(a) && is_number(b) && is_number(c))
        return number(fold(op, number_of(a), number_of(b), number_of(c)));
    if (is_constant(a) && is_constant(b) && is_constant(c))
        return add(Op::seed_term, {a, b, c}, static_cast<std::uint64_t>(op));
    assume_no_simplification(op, a, b);

    // Simplify exactly as the game does: it affects the sign of a zero, and which noise kernel runs.
    if ((op == Op::add || op == Op::subtract) && is(b, 0)) return a;
    if (op == Op::add && is(a, 0)) return b;
    if (op == Op::subtract && is(a, 0)) return apply(Op::negate, b);
    if (op == Op::multiply && (is(a, 0) || is(b, 0))) return zero;
    if (op == Op::multiply && is_constant(a)) return scaled(op, b, a);
    if (op == Op::multiply || op == Op::divide) return scaled(op, a, b);
    if (op == Op::power && is_number(b)) return raised(a, b);
    if (op == Op::select && is_number(a)) return float_of(a) > 0 ? b : c;
    return add(op, {a, b, c});
}

void Graph::assume_not(NodeId id, std::initializer_list<float> values) {
    if (!is_term(id)) return;
    for (const float value : values) assumptions_.add({id, value});
}

// The values of terms for which apply() would simplify.
void Graph::assume_no_simplification(Op op, NodeId a, NodeId b) {
    if ((op == Op::power && is_term(b)) || (op == Op::select && is_term(a)))
        fail(ErrorCode::unsupported, {}, "the seed decides the shape of the expression");
    if (op == Op::add || op == Op::subtract || op == Op::multiply) assume_not(a, {0.0f, -0.0f});
    if (op == Op::add || op == Op::multiply) assume_not(b, {0.0f, -0.0f});
    // Subtracting +0 changes no bit, and starting lakes often lie on an axis.
    if (op == Op::subtract) assume_not(b, {-0.0f});
    if (op == Op::multiply) assume_not(a, {1, -1});
    if (op == Op::multiply || op == Op::divide) assume_not(b, {1, -1});
}

NodeId Graph::scaled(Op op, NodeId a, NodeId b) {
    if (is(b, 1)) return a;
    return is(b, -1) ? apply(Op::negate, a) : add(op, {a, b, zero});
}

// varying_power(), unrolled where it is a product or a root.
NodeId Graph::raised(NodeId base, NodeId exponent) {
    if (is(exponent, 0.5f)) return apply(Op::square_root, base);
    const std::int32_t whole = truncate_to_int(float_of(exponent));
    if (whole == INT32_MIN || !is(exponent, static_cast<float>(whole)))
        return add(Op::power, {base, exponent, zero});
    NodeId product = number(1);
    for (std::int32_t bits = std::abs(whole); bits != 0; bits >>= 1, base = apply(Op::multiply, base, base)) {
        if ((bits & 1) != 0) product = apply(Op::multiply, product, base);
    }
    return whole < 0 ? apply(Op::divide, number(1), product) : product;
}

}  // namespace urtext::factorio
