#include "xna/passes/constants.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::xna {
namespace {

/// Each element, member, and row or column of a matrix starts a register.
class RegisterPacker {
public:
    RegisterPacker(std::span<const float> numbers, std::size_t wanted) : numbers_(numbers), wanted_(wanted) {}

    void add(const ValueType& type, bool by_columns) {
        for (std::int32_t left = std::max(type.elements, 1);
             left > 0 && registers.size() < wanted_ && !numbers_.empty(); --left) {
            const std::size_t before = numbers_.size();
            // A matrix member is packed by columns, the compiler's default. The constant table's own order
            // for it is not kept.
            for (const ValueType& member : type.members)
                add(member, member.kind == ParameterClass::row_matrix ||
                                member.kind == ParameterClass::column_matrix);
            if (type.members.empty()) add_matrix(type.rows, type.columns, by_columns);
            if (numbers_.size() == before) return;
        }
    }

    std::vector<Vec4> registers;

private:
    void add_matrix(std::size_t rows, std::size_t columns, bool by_columns) {
        if (rows > 4 || columns > 4 || rows * columns > numbers_.size()) return;
        for (std::size_t major = 0; major < (by_columns ? columns : rows); ++major) {
            Vec4& value = registers.emplace_back();
            for (std::size_t minor = 0; minor < (by_columns ? rows : columns); ++minor)
                value[minor] = numbers_[by_columns ? minor * columns + major : major * columns + minor];
        }
        numbers_ = numbers_.subspan(rows * columns);
    }

    std::span<const float> numbers_;
    std::size_t wanted_;
};

}  // namespace

std::vector<Vec4> register_values(const ShaderConstant& constant, const EffectInstance& values) {
    const std::optional<std::size_t> parameter = values.find(constant.name);
    if (!parameter) return {};
    const auto count = static_cast<std::size_t>(constant.registers.count);
    RegisterPacker packer(values.numbers(*parameter), count);
    if (constant.set == RegisterSet::boolean) {
        for (const float number : values.numbers(*parameter)) packer.registers.push_back({number});
    } else {
        packer.add(values.effect().parameters[*parameter], constant.kind == ParameterClass::column_matrix);
    }
    packer.registers.resize(std::min(packer.registers.size(), count));
    return std::move(packer.registers);
}

void load_constants(const std::vector<ShaderConstant>& constants, const EffectInstance& values,
                    StageState& stage) {
    for (const ShaderConstant& constant : constants) {
        if (constant.set == RegisterSet::sampler) continue;
        const std::size_t available =
            constant.set == RegisterSet::single ? stage.floats.size() : stage.integers.size();
        std::size_t number = constant.registers.first;
        for (const Vec4& value : register_values(constant, values)) {
            if (number >= available)
                malformed({}, "{} is in register {}, but there are {}", quote(constant.name), number,
                          available);
            if (constant.set == RegisterSet::single) stage.floats[number] = value;
            if (constant.set == RegisterSet::boolean) stage.booleans[number] = value[0] != 0 ? 1 : 0;
            if (constant.set == RegisterSet::integer) {
                std::ranges::transform(value, stage.integers[number].begin(),
                                       [](float part) { return to_integer(static_cast<double>(part)); });
                // The third component is a loop's step, and defaults to 1.
                if (constant.columns < 3) stage.integers[number][2] = 1;
            }
            ++number;
        }
    }
}

}  // namespace urtext::xna
