#pragma once

#include "urtext/xna/material.hpp"

namespace urtext::xna {

/// As XNA spells them.
std::string_view name_of(ParameterClass kind);
std::string_view name_of(ParameterType type);

/// A stock effect's public parameters, in FNA's order. None for a compiled effect.
std::vector<ValueType> stock_parameters(MaterialKind kind);

}  // namespace urtext::xna
