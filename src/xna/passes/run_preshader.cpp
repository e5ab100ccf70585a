#include <cmath>
#include <map>

#include "core/failure.hpp"
#include "core/portable_math.hpp"
#include "core/sizes.hpp"
#include "xna/passes/constants.hpp"

namespace urtext::xna {
namespace {

constexpr std::uint32_t dot_product = 0x500;

// The first digit of an operation is its number of sources.
double preshader_result(std::uint32_t operation, double a, double b, double c) {
    switch (operation) {
        case 0x100: return a;
        case 0x101: return -a;
        case 0x103: return 1 / a;
        case 0x104: return a - std::floor(a);
        case 0x105: return math::exp2(a);
        case 0x106: return a == 0 ? 0 : math::log2(std::abs(a));
        case 0x107: return 1 / std::sqrt(std::abs(a));
        case 0x108: return math::sin(a);
        case 0x109: return math::cos(a);
        case 0x10a: return math::asin(a);
        case 0x10b: return math::acos(a);
        case 0x10c: return math::atan2(a, 1.0);
        case 0x200: return std::fmin(a, b);
        case 0x201: return std::fmax(a, b);
        case 0x202: return static_cast<double>(a < b);
        case 0x203: return static_cast<double>(a >= b);
        case 0x204: return a + b;
        case 0x205:
        case dot_product: return a * b;
        case 0x206: return math::atan2(a, b);
        case 0x208: return a / b;
        case 0x300: return a >= 0 ? b : c;
        default: fail(ErrorCode::unsupported, {}, "a preshader's operation {:#x} is not known", operation);
    }
}

class PreshaderMachine {
public:
    PreshaderMachine(const Preshader& preshader, const EffectInstance& values)
        : literals_(preshader.literals) {
        for (const ShaderConstant& input : preshader.inputs) {
            std::int64_t offset = std::int64_t{4} * input.registers.first;
            for (const Vec4& value : register_values(input, values)) {
                for (const float part : value)
                    cells_[{PreshaderTable::input, offset++}] = static_cast<double>(part);
            }
        }
    }

    void run(const PreshaderInstruction& instruction) {
        const bool is_dot = instruction.operation == dot_product;
        const std::size_t needed = is_dot ? 2 : instruction.operation >> 8;
        if (instruction.sources.size() < needed || instruction.components > 4)
            malformed({}, "a preshader's operation {:#x} has {} sources, expected {}", instruction.operation,
                      instruction.sources.size(), needed);
        std::array<double, 4> results{};
        for (std::int32_t part = 0; part < instruction.components; ++part) {
            std::array<double, 3> in{};
            for (std::size_t i = 0; i < std::min(needed, in.size()); ++i)
                in[i] = read(place_of(instruction.sources[i],
                                      i == 0 && instruction.first_source_is_scalar ? 0 : part));
            results[is_dot ? 0 : part] += preshader_result(instruction.operation, in[0], in[1], in[2]);
        }
        for (std::int32_t part = 0; part < (is_dot ? 1 : instruction.components); ++part)
            cells_[place_of(instruction.destination, part)] = results[part];
    }

    void write_outputs(StageState& stage) const {
        for (const auto& [cell, value] : cells_) {
            const auto [table, offset] = cell;
            if (table == PreshaderTable::input || table == PreshaderTable::temporary) continue;
            const auto count = static_cast<std::int64_t>(
                table == PreshaderTable::output ? stage.floats.size() : stage.integers.size());
            if (offset < 0 || offset / 4 >= count)
                malformed({}, "a preshader writes register {}, but there are {}", offset / 4, count);
            if (table == PreshaderTable::output)
                stage.floats[to_size(offset / 4)][to_size(offset % 4)] = static_cast<float>(value);
            if (table == PreshaderTable::integer_output)
                stage.integers[to_size(offset / 4)][to_size(offset % 4)] = to_integer(std::round(value));
            if (table == PreshaderTable::boolean_output && offset % 4 == 0)
                stage.booleans[to_size(offset / 4)] = value != 0 ? 1 : 0;
        }
    }

private:
    using Cell = std::pair<PreshaderTable, std::int64_t>;

    Cell place_of(const PreshaderOperand& operand, std::int32_t part) const {
        const std::int64_t registers =
            operand.index ? to_integer(std::round(read({operand.index->table, operand.index->offset}))) : 0;
        return {operand.place.table, 4 * registers + operand.place.offset + part};
    }

    // What was never written is zero.
    double read(const Cell& cell) const {
        if (cell.first == PreshaderTable::literal)
            return static_cast<std::uint64_t>(cell.second) < literals_.size()
                       ? literals_[to_size(cell.second)]
                       : 0;
        const auto found = cells_.find(cell);
        return found == cells_.end() ? 0 : found->second;
    }

    const std::vector<double>& literals_;
    std::map<Cell, double> cells_;
};

}  // namespace

void run_preshader(const Preshader& preshader, const EffectInstance& values, StageState& stage) {
    PreshaderMachine machine(preshader, values);
    for (const PreshaderInstruction& instruction : preshader.instructions) machine.run(instruction);
    machine.write_outputs(stage);
}

}  // namespace urtext::xna
