// From an effect's parameters to a shader's registers. These throw a Failure.
#pragma once

#include "urtext/xna/effect_instance.hpp"

namespace urtext::xna {

/// Loads all constants but samplers into registers. One that the effect lacks is skipped.
void load_constants(const std::vector<ShaderConstant>& constants, const EffectInstance& values,
                    StageState& stage);

/// Writes its outputs to the stage's registers.
void run_preshader(const Preshader& preshader, const EffectInstance& values, StageState& stage);

/// The registers that a constant fills, whatever their set.
std::vector<Vec4> register_values(const ShaderConstant& constant, const EffectInstance& values);

/// Toward zero, and 0 for what does not fit.
inline std::int32_t to_integer(double value) {
    return value > INT32_MIN && value < INT32_MAX ? static_cast<std::int32_t>(value) : 0;
}

}  // namespace urtext::xna
