#pragma once

#include "core/reader.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/shader.hpp"

namespace urtext::xna {

constexpr std::string_view effect_work = "bytes that an effect's records refer to";

// All of these throw a Failure.

/// `code` lies within `owner`.
Shader read_shader(Reader code, const Blob& owner, WorkBudget& budget);
/// A version token, then comments.
Preshader read_preshader(Reader code, WorkBudget& budget);

/// The size of the operands that follow the instruction `token` in a shader of model `major`.
std::size_t operand_bytes(std::uint32_t token, std::int32_t major, Bytes rest);

ParameterClass to_parameter_class(std::uint32_t number, std::uint64_t offset);
ParameterType to_parameter_type(std::uint32_t number, std::uint64_t offset);

}  // namespace urtext::xna
